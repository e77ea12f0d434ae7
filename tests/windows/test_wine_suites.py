"""The CPU tests, and a few GPU tests that between them run every pass."""

import re

from wine import BUILD, ROOT, WineCase

# CMakeLists.txt lists their files.
GPU_TESTS = """
    AmbientTest.OcclusionDarkensAmbientLightInCornersAlone
    AreaLights.GiveTheirFormFactors
    BounceEnergy.ATexturedRoomWithManyLampsIsLikeItsPathTracedTwin
    ComputeRaster.AutoDrawsAfterTimingTheHardware
    DebugLines.AWallHidesAllButThoseOnTopOrLyingOnIt
    DebugViews.ChannelsShowTheSurface
    Decals.EqualTheSameMaterialAppliedDirectly
    Deforming.SkinsAndMorphsEqualTheCpuTwin
    Effects.ASavedFileReloadsAndABrokenOneKeepsThePicture
    FogTest.ASheetCastsItsShadowInTheAir
    Glass.AThinPaneLosesWhatItReflects
    HostFrames.ItsPassIsToneMappedAndStaysOutOfTheHistory
    HostFrames.TheHostTakesRadianceMotionAndExposure
    NoRanges.HundredsOfLampsOnAPixelLoseNoEnergy
    Overlays.ShapesBlendInOrderOverLines
    Particles.BounceByTheirClosedFormAndComeToRest
    Particles.ChangeOverTheirLivesAndAreTheSameSplattedOrAsSprites
    Particles.SmokeTakesBounceLight
""".split()


def every_pass() -> set[str]:
    """No frame runs a RayBatch, whose tests need Embree."""
    sources = [path for path in (ROOT / "src/render").rglob("*.cpp") if path.name != "ray_batch.cpp"]
    return {name for path in sources for name in re.findall(r'\.pass\("(.+?)"\)', path.read_text())}


class Suites(WineCase):
    def test_cpu(self) -> None:
        self.assertRegex(self.call(BUILD / "bin/sconce-cpu-tests.exe").stdout, r"PASSED  \] \d{3,} tests")

    def test_gpu(self) -> None:
        output = self.call(BUILD / "bin/sconce-gpu-tests.exe", "--gtest_filter=" + ":".join(GPU_TESTS),
                           SCONCE_TEST_NO_VALIDATION="1").stdout
        self.assertCountEqual(re.findall(r" OK \] (\S+)", output), GPU_TESTS)
        self.assertEqual(set(re.findall(r"^pass: (.+)", output, re.MULTILINE)), every_pass(),
                         "GPU_TESTS needs a test that runs each pass")
