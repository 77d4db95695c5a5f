"""Using a widget's controls without a browser."""

import ipywidgets
import pytest


@pytest.fixture
def use():
    """`use(widget, name)` finds a control, and presses it if it is a button. A value sets it."""

    def use(widget, name, *value):
        controls = widget._controls.values()
        [control] = [control for control in controls if control.description == name]
        if value:
            [control.value] = value
        elif isinstance(control, ipywidgets.Button):
            control.click()
        return control

    return use
