"""How a framework that traces Python code into a graph hears from the interpreter."""

import tensorls as tl


def judge_flow(judge):
    """From `__bool__` or `__iter__`: the user's `if`, `while` or `for` becomes part of the graph.

    For the variables that are used later, the interpreter then calls `judge.branches(name, first, second)`,
    `one_branch(name)` and `loop_variable(name, before, after, has_invariants)`, and for the lists that a loop
    changes `list_changed(before, after)`.
    """
    tl.write_slot(tl, "flow_judge", judge)


class Tracer:
    """Told of the side effects that happen only while the function is traced."""

    def number_updated(self):
        tl.warn("traced-side-effect", "this Python number changes only while the function is traced, not on every call; "
                "keep it in a variable")

    def random_draw(self):
        tl.warn("traced-side-effect", "this is drawn once, while the function is traced, and every call then reuses it; "
                "use the framework's own random numbers")


def set_tracer(tracer):
    """Gives the one that it replaces. None ends tracing."""
    previous = tl.read_slot(tl, "tracer", None)
    tl.write_slot(tl, "tracer", tracer)
    return previous


def note_random_draw():
    tracer = tl.read_slot(tl, "tracer", None)
    if tl.certainly(tracer is not None):
        tracer.random_draw()
