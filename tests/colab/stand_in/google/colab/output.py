from types import SimpleNamespace

_widgets = SimpleNamespace(_installed_url=None)  # anywidget reads this


def enable_custom_widget_manager():
    _widgets._installed_url = "stand-in"
