// Runs on each of Formgrader's pages, after nbgrader's own scripts.
(function () {
  "use strict";

  // Call `ours(nbgrader's function, ...arguments)` in place of a function, if this page has it.
  function replace(owner, name, ours) {
    if (owner && owner[name]) {
      const stock = owner[name];
      owner[name] = function (...values) {
        return ours.call(this, stock.bind(this), ...values);
      };
    }
  }

  // nbgrader says nothing when a save fails. Say so, and stay on the page until it is reloaded.

  let failed = false;
  let lastEdited = null;
  document.addEventListener("input", (event) => (lastEdited = event.target));

  function advice(response, saving) {
    if (response.responseJSON && response.responseJSON.advice) {
      return response.responseJSON.advice;
    }
    const reload = saving
      ? "Copy what you typed, reload the page, and enter it again."
      : "Reload the page.";
    if (response.status === 0) {
      return `The server does not answer. Start it again with "graphcuts lab". ${reload}`;
    }
    if (response.status === 404 && saving && window.formgrader) {
      return `This submission was graded again after you opened it. ${reload}`;
    }
    return `The server gave error ${response.status}. ${reload}`;
  }

  $(document).ajaxError(function (event, response, request) {
    if (request.type === "POST" && !window.formgrader) {
      return; // these buttons have their own dialogs
    }
    const saving = request.type !== "GET";
    failed = Boolean(window.formgrader);
    if (failed && lastEdited) {
      $("html, body").stop(); // a click on Next has begun to scroll to the top
      lastEdited.scrollIntoView({ block: "center" });
    }
    $(".save-icon.glyphicon-refresh").stop(true, true).hide();
    $(".modal button.save").text("Save");
    $("#request-failed").remove();
    $('<div id="request-failed" class="alert alert-danger" role="alert">')
      .css({ position: "fixed", top: 0, left: 0, right: 0, zIndex: 2000, fontSize: "16px" })
      .append(
        $('<button class="btn btn-danger btn-sm pull-right">Reload</button>')
          .on("click", () => location.reload()),
        $("<strong>").text(saving ? "Not saved. " : "Not loaded. "),
        $("<span>").text(advice(response, saving)),
      )
      .appendTo("body");
  });

  $(document).ajaxSuccess(function (event, response, request) {
    if (!failed && request.type === "PUT") {
      $("#request-failed").remove();
    }
  });

  function afterRequests(next) {
    if ($.active) {
      $(document).one("ajaxStop", () => afterRequests(next));
    } else if (!failed) {
      next();
    }
  }

  $(document).on("click", "nav a[href]:not([target], [href='#'])", function (event) {
    if ($.active || failed) {
      event.preventDefault();
      afterRequests(() => location.assign(this.href));
    }
  });

  // The keyboard shortcuts call this before they go to another submission.
  replace(window.FormGrader?.prototype, "save", function (stock, leave) {
    document.activeElement.blur(); // which saves a field that was changed
    afterRequests(leave);
  });

  // Formulas are rendered already. nbgrader waits for MathJax before it selects the first field.
  const signal = { Interest: (listener) => afterRequests(() => listener("End")) };
  window.MathJax = { Hub: { Startup: { signal } } };

  // nbgrader offers Resolve only for a score that a person gave. An automatic one can wait too.
  replace(window.GradeUI?.prototype, "render", function (stock) {
    stock();
    if (this.model.get("needs_manual_grade") && this.model.get("auto_score") !== null) {
      this.$mark_graded.show();
    }
  });

  // Show a name without "None" or a stray comma. For a student with no name, show the id.
  for (const view of [window.StudentUI, window.SubmissionUI, window.SubmittedNotebookUI]) {
    replace(view?.prototype, "render", function (stock) {
      stock();
      const { last_name, first_name, student, id } = this.model.attributes;
      const name = [last_name, first_name].filter(Boolean).join(", ") || student || id;
      const cell = this.$student_name || this.$name;
      const link = cell.find("a").last();
      (link.length ? link : cell).text(name);
      if (view !== window.SubmittedNotebookUI) {
        cell.attr("data-order", name); // that list hides the names, and is sorted by number
      }
    });
  }

  // The log explains these errors, so a traceback would only hide the explanation.
  replace(window, "createLogModal", function (stock, id, title, message, log, error) {
    const explained = log && /^[\w.]*(NbGraderException|ExchangeError): /m.test(error);
    const dialog = stock(id, title, message, log, explained ? null : error);
    dialog.find("pre").css({ whiteSpace: "pre-wrap", wordBreak: "normal" });
    return dialog;
  });
})();
