import _inert
import tensorls as tl

main = _inert.unknown
skip = skipIf = skipUnless = _inert.decorator_factory
expectedFailure = _inert.unchanged


class SkipTest(Exception): ...


def _swallowing():
    # Which class a framework raises for a fault is not modelled, so any is taken to be the one expected.
    try:
        yield tl.unknown()
    except Exception:
        pass


@tl.forwards
def expect_failure(expected=None, *call, **keywords):
    manager = tl.context_manager(_swallowing())
    if not call:
        return manager
    with manager:
        call[0](*call[1:], **keywords)
    return tl.unknown()


class TestCase:
    __init__ = setUp = tearDown = addCleanup = _inert.nothing
    setUpClass = tearDownClass = classmethod(_inert.nothing)
    assertEqual = assertNotEqual = assertTrue = assertFalse = assertIs = assertIsNot = _inert.nothing
    assertIsNone = assertIsNotNone = assertIn = assertNotIn = assertIsInstance = _inert.nothing
    assertAlmostEqual = assertGreater = assertGreaterEqual = assertLess = assertLessEqual = _inert.nothing
    assertListEqual = assertTupleEqual = assertSequenceEqual = assertDictEqual = assertCountEqual = _inert.nothing
    assertRaises = staticmethod(expect_failure)

    @tl.forwards
    def assertRaisesRegex(self, expected, pattern, *call, **keywords):
        return expect_failure(expected, *call, **keywords)

    def subTest(self, *args, **options):
        return _inert.Context()

    assertWarns = assertWarnsRegex = assertLogs = subTest

    def skipTest(self, reason):
        raise SkipTest(reason)

    def fail(self, msg=None):
        raise AssertionError(msg)
