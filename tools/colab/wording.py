"""Colab's words for what the lessons say about JupyterLab, Binder and a folder of lessons."""

PHRASES = {
    "*Run → Run All Cells*": "*Runtime → Run all*",
    "JupyterLab’s ▶": "its ▶ button",
    "press Shift+Enter or ▶.)": "press Shift+Enter.)",
    "If you're on Binder, download your work before you leave, because it's erased when you do.": (
        "Colab keeps a lesson's answers only if you choose *File → Save a copy in Drive*."
    ),
    "Click the code below and press **Shift+Enter**": (
        "Run the cell at the very top first. Then click the code below and press **Shift+Enter**"
    ),
}
"""These are replaced wherever they appear, in a lesson's text or in its stored outputs."""

LEFT_OUT = {"5f32e4f5", "767ee10f"}
"""The ids of the cells that show progress, which is read from a folder that Colab doesn't have."""

HELP = {
    "664b2a95": """\
## Why is the board only a picture?

Because its cell hasn't been run yet. A *cell* is one box of code or text. To run one, click it \
and press Shift+Enter, or press its ▶ button. Start with the cell at the very top, which fetches \
the course, and work down, since later cells use what earlier ones define.

If Python says that there's no module named `nimlib`, run that top cell. **Don't use \
`pip install nimlib`**, even if Colab suggests it, because that fetches an unrelated package.

After a **Predict** question, the answer is folded away. Make your choice first, and then click \
the arrow beside **The answer**.

Every cell is yours to edit, so experiment! That includes the text: a double-click opens it for \
editing, and Shift+Enter closes it again. You can always get a \
[fresh copy](#How-do-I-get-a-fresh-copy-of-a-lesson?).""",
    "5b7e19c4": """\
## What if a cell never finishes?

Choose *Runtime → Interrupt execution*. That stops the cell, and Python still remembers what your \
other cells have defined.

If things still behave strangely, choose *Runtime → Restart session and run all*. Python forgets \
everything and starts again, but all that you've typed stays.""",
    "9aad5376": """\
## How do I carry on another day?

Choose *File → Save a copy in Drive*, and work in that copy. Next time, open it from your Google \
Drive, because a link to a lesson always opens a fresh one.

Your answers will be there, but Python will have forgotten everything. Click the cell where you \
stopped, and choose *Runtime → Run before*. If that stops at a half-written answer, finish the \
answer or run the cells after it yourself.""",
    "ea91bad1": """\
## How do I get a fresh copy of a lesson?

Follow any link to it, such as the one in [the map](00-start-here.ipynb#The-map). A copy that \
you've saved in Drive stays as it is.""",
    "4f8c62d9": """\
## What happens to my work when the course is updated?

A copy in your Drive keeps its text and your answers. Its top cell always fetches the newest games \
and exercises, so if one of its cells stops working, open a fresh copy and paste your answers in.\
""",
    "cc3ee692": """\
## How do I keep the choices that I click in a proof?

Colab doesn't let a click change a cell. So after each click, a line such as `chosen=["even"]` \
appears under the exercise. When you've finished, copy it into the cell in place of `chosen=[]`. \
Your choices are then saved with the lesson, and your teacher can mark them.""",
    "b92e05c7": """\
## How do I hand in a lesson?

Choose *File → Download → Download .ipynb*, and send that file to your teacher. If you clicked the \
answers to a proof, [put them in its cell](#How-do-I-keep-the-choices-that-I-click-in-a-proof?) \
first.""",
}
"""New text for whole cells of the help page, by their ids."""

ANSWER_HEADING = "#### The answer\n\nMake your prediction above, and then open this section."
AFTER_THE_ANSWER = "#### Moving on"


def reworded(text: str) -> str:
    for old, new in PHRASES.items():
        text = text.replace(old, new)
    return text
