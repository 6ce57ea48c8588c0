"""The `graphcuts` command. Each subcommand imports what it needs, so that --help is quick."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from .errors import UserError

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)
class_argument = click.argument("root", metavar="CLASS", type=FOLDER)
notebooks_argument = click.argument(
    "paths",
    metavar="[NOTEBOOK | FOLDER]...",
    nargs=-1,
    type=click.Path(exists=True, path_type=Path),
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Stopped. Nothing is lost: run the command again to go on.", err=True)
            ctx.exit(130)


@click.group(cls=Commands)
@click.version_option(package_name="graphcuts")
def main() -> None:
    """A self-marking course on graph cuts for image analysis."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every character


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[DIR] [JUPYTERLAB OPTIONS]", nargs=-1)
def lab(arguments: tuple[str, ...]) -> None:
    """Open the lessons in JupyterLab.

    Lessons that DIR (by default, my-lessons) lacks are copied into it. Your work there is never
    overwritten. If a lesson has a new version, you are asked whether to update your copy.

    In a class folder nothing is copied, and Formgrader is in the Nbgrader menu.
    """
    from .classroom.lab import open_lab

    named = bool(arguments) and not arguments[0].startswith("-")
    sys.exit(open_lab(Path(arguments[0] if named else "my-lessons"), arguments[named:]))


@main.command()
@notebooks_argument
def check(paths: tuple[Path, ...]) -> None:
    """Score your own notebooks.

    With no argument, it shows what is done and what is left in all your lessons. With one
    notebook, it also shows why each check fails.

    The exit status is 0 only if every check passes. The code runs with your own permissions, so
    use `grade` for anyone else's.
    """
    from .classroom.check import check

    table, passed = check(paths)
    click.echo(table)
    sys.exit(not passed)


@main.command()
@notebooks_argument
def update(paths: tuple[Path, ...]) -> None:
    """Get new lessons and new versions, and keep your work.

    With no argument, it updates all your lessons, and copies those that you lack into my-lessons.
    Your answers and your own cells are carried over. Each old file is kept in the folder
    old.ipynb_checkpoints.
    """
    from .classroom.update import update

    report, is_well = update(paths)
    click.echo(report)
    sys.exit(not is_well)


@main.command()
@class_argument
@click.option("--lesson", "lessons", multiple=True, help="A lesson to add; repeat it for more.")
@click.option("--no-starred", is_flag=True, help="Leave out the hard sections, marked with a star.")
def init(root: Path, lessons: tuple[str, ...], no_starred: bool) -> None:
    """Make a class folder and the students' zip.

    A new class gets every lesson unless you choose. Run it again to add lessons, or to hand out
    your edits. It never overwrites a lesson that you edited.
    """
    from .classroom.init import init

    click.echo(init(root, lessons, starred=not no_starred))


@main.command()
@class_argument
@click.option("--address", metavar="URL", help="Where you will put students.zip, with no login.")
@click.option("--output", type=FOLDER, help="By default, CLASS/colab.")
def colab(root: Path, address: str | None, output: Path | None) -> None:
    """Write the class's lessons for Google Colab.

    The first cell of each notebook installs the course from students.zip. It downloads that from
    the address. With no address, it asks the student to upload it.
    """
    from .classroom.colab import colab

    click.echo(colab(root, address, output))


@main.command()
@class_argument
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--lesson", help="By default, the one that most students worked on.")
@click.option(
    "--worksheet", type=FILE, help="Moodle's worksheet, to tell namesakes apart by email."
)
@click.option("--jobs", type=click.IntRange(1), help="Notebooks at once; by default, one a core.")
@click.option("--force", is_flag=True, help="Grade unchanged work again too.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and store nothing.")
@click.option("--no-sandbox", is_flag=True, help="For a throwaway machine only.")
def grade(
    root: Path,
    submissions: Path | None,
    lesson: str | None,
    worksheet: Path | None,
    jobs: int | None,
    force: bool,
    dry_run: bool,
    no_sandbox: bool,
) -> None:
    """Grade a download, and write grades and feedback.

    SUBMISSIONS is a Canvas, Moodle, Blackboard or Brightspace zip, or a folder with one subfolder
    for each student.
    Without it, this grades what is new in CLASS/submitted and takes up marks from Formgrader.
    """
    from .classroom.grade import grade

    options: dict = {"sandboxed": not no_sandbox, "force": force, "processes": jobs}
    click.echo(grade(root, submissions, lesson, worksheet=worksheet, dry_run=dry_run, **options))


@main.command()
@class_argument
@click.option("--lesson", required=True)
@click.option("--canvas", type=FILE, help="Canvas's gradebook export, to fill in.")
@click.option("--moodle", type=FILE, help="Moodle's grading worksheet, to fill in.")
@click.option("--brightspace", type=FILE, help="Brightspace's grade export, to fill in.")
@click.option("--output", type=OUTPUT, help="Where to write the filled-in sheet.")
@click.option("--column", help="The column to fill in, if it cannot be told from its title.")
@click.option("--out-of", type=click.FloatRange(0, 1e6, min_open=True), help="The maximum grade.")
@click.option("--feedback", type=OUTPUT, help="Write a zip of feedback pages, to upload.")
def export(
    root: Path,
    lesson: str,
    output: Path | None,
    column: str | None,
    out_of: float | None,
    feedback: Path | None,
    **sheets: Path | None,
) -> None:
    """Return grades and feedback to the LMS."""
    from .classroom.export import SheetRequest, export

    given = [(system, path) for system, path in sheets.items() if path]
    if len(given) != (1 if output else 0) or not (output or feedback):
        raise click.UsageError(
            "Give --output with one of --canvas, --moodle and --brightspace, or give --feedback."
        )
    sheet = SheetRequest(*given[0], output, column, out_of) if output else None
    for message in export(root, lesson, sheet, feedback):
        click.echo(message)


@main.command()
@class_argument
@click.option("--lesson", help="By default, the last one that has been handed in.")
@click.option("--names", is_flag=True, help="Name the students, and show their code.")
@click.option("--output", type=OUTPUT, help="By default, CLASS/reports/LESSON.html.")
def report(root: Path, lesson: str | None, names: bool, output: Path | None) -> None:
    """Write a page on what the class misunderstood."""
    from .classroom.report import report

    click.echo(report(root, lesson, names, output))


@main.command()
@class_argument
@click.option("--lesson", required=True)
@click.option("--output", type=OUTPUT, help="By default, CLASS/gradescope/LESSON.zip.")
def gradescope(root: Path, lesson: str, output: Path | None) -> None:
    """Build a Gradescope autograder for a lesson."""
    from .classroom.gradescope import gradescope

    click.echo(gradescope(root, lesson, output))


@main.command()
@class_argument
@click.option(
    "--lesson", "lessons", multiple=True, required=True, help="A lesson; repeat it for more."
)
@click.option("--copies", type=int, required=True, help="How many sheets, from 1 to 1200.")
@click.option("--output", type=FOLDER, required=True, help="For sheets.html and key.html.")
@click.option("--sitting", metavar="NAME", default="", help="A new name gives new sheets.")
def quiz(root: Path, lessons: tuple[str, ...], copies: int, output: Path, sitting: str) -> None:
    """Write paper quizzes, and their key.

    Each student gets different numbers. The same class, sitting and lessons always give the same
    sheets, and more copies keep the first ones. A key for other sheets is never overwritten.
    """
    from .classroom.quiz import quiz

    click.echo(quiz(root, lessons, copies, output, sitting))


@main.command()
@click.argument("output", type=FOLDER)
@click.option("--class", "root", metavar="CLASS", type=FOLDER, help="Show this class's lessons.")
@click.option(
    "--solutions", metavar="LESSON", multiple=True, help="Publish its solutions; repeat for more."
)
@click.option("--address", metavar="URL", help="Where the site will be. Adds notebooks for Colab.")
def site(output: Path, root: Path | None, solutions: tuple[str, ...], address: str | None) -> None:
    """Build a website: lessons, slides and the manual.

    Any web host or LMS can serve the folder OUTPUT. It has no solutions unless you name their
    lesson.
    """
    from .classroom.site import site

    click.echo(site(output, root, solutions, address))


@main.command()
@click.argument("lessons", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing; fail if course/ is out of date.")
def build(lessons: tuple[str, ...], check: bool) -> None:
    """Make course/ from the masters in solutions/."""
    from .classroom.build import build

    click.echo(build(lessons, check))
