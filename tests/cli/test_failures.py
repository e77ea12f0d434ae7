from support import CliTest, slider


class FailureTest(CliTest):
    def expect(self, status: int, cause: str, line: str, **environment: str) -> None:
        """One line names the cause, and no file is changed or left behind."""
        with self.subTest(line):
            (self.folder / "old.png").write_text("old")
            before = set(self.folder.iterdir())
            result = self.sconce(line, status, **environment)
            self.assertRegex(result.stderr, rf"\Asconce: error: .*{cause}.*\n\Z")
            self.assertEqual(result.stdout, "")
            self.assertEqual((self.folder / "old.png").read_text(), "old")
            self.assertEqual(set(self.folder.iterdir()), before)

    def test_bad_usage(self) -> None:
        for line, cause in {"": "a command", "paint": "paint", "info": "SCENE", "render a.gltf": "output",
                            "render a.gltf -o a.jpg": "png, .exr or .pfm", "render a.gltf -o %d%d.png": "one pattern",
                            "info a.gltf --size 1x1": "--size"}.items():
            self.expect(2, cause, line)
        for options, cause in {
            "--size 0x0": "--size", "--size 64": "--size", "--size 64x64x2": "--size", "--size 9999999999x1": "--size",
            "--frames 0": "--frames", "--fps 0": "--fps", "--time nan": "--time", "--time 0,5": "--time",
            "--eye 1,2,3": "--target", "--eye 1,2 --target 0,0,0": "--eye", "--eye 1,2,3 --target 1,2,3": "differ",
            "--eye 1,2,3 --target 0,0,0 --camera 0": "--camera", "--fov 180": "--fov", "--additive right:-1": "weight",
            "--set shadows": "KEY=VALUE", "--set sparkle=on": "lighting", "--set lighting=fast": "tiled",
            "--shadow-atlas a.exr": "--shadow-atlas", "--sparkle": "--sparkle",
        }.items():
            self.expect(2, cause, f"render a.gltf -o old.png {options}")

    def test_bad_files(self) -> None:
        (self.folder / "cut.gltf").write_text((self.folder / "a.gltf").read_text()[:200])
        self.write("index.gltf", slider() | {"nodes": [{"mesh": 5}]})
        self.write("cycle.gltf", slider() | {"nodes": [{"children": [1]}, {"children": [0]}]})
        self.write("magic.gltf", slider() | {"extensionsRequired": ["ACME_magic"]})
        for name, cause in {"gone": "No such file", "cut": "cut off", "index": "out of range", "cycle": "a cycle",
                            "magic": "ACME_magic"}.items():
            for command in ("info", "bench", "render -o old.png"):
                self.expect(1, f"{name}.gltf: .*{cause}", f"{command} a.gltf {name}.gltf")

    def test_unknown_names_list_the_valid_ones(self) -> None:
        for options, valid in {"--clip left": "'right'.*'rig:up'", "--clip 2": "'right'", "--additive up:1": "'rig:up'",
                               "--camera top": "'wide'.*'close'"}.items():
            self.expect(1, f"a.gltf: .*{valid}", f"render a.gltf -o old.png {options}")

    def test_outputs_that_cannot_be_written(self) -> None:
        (self.folder / "folder.png").mkdir()
        self.expect(1, "no/a.png: cannot be written", "render a.gltf -o no/a.png")
        self.expect(1, "folder.png: cannot be written", "render a.gltf -o folder.png")
        self.expect(1, "no/a.png: cannot be written", "render a.gltf -o old.png --shadow-atlas no/a.png")

    def test_what_the_device_cannot_do(self) -> None:
        self.expect(1, "1000000", "render a.gltf -o old.png --size 1000000x8")
        self.expect(1, "abacus", "render a.gltf -o old.png --device abacus")
        no_driver = str(self.folder / "none.json")
        self.expect(1, "mesa-vulkan-drivers", "render a.gltf -o old.png",
                    VK_ICD_FILENAMES=no_driver, VK_DRIVER_FILES=no_driver)

    def test_a_system_without_vulkan_starts_and_says_so(self) -> None:
        (self.folder / "libvulkan.so.1").touch()
        self.expect(1, "libvulkan.so.1", "render a.gltf -o old.png", LD_LIBRARY_PATH=str(self.folder))
        self.sconce("info a.gltf", LD_LIBRARY_PATH=str(self.folder))

    def test_a_validation_message_fails_the_run(self) -> None:
        # The layer's advice on best practice stands in for a real mistake.
        result = self.sconce("render a.gltf -o a.png --size 8x8 --validate", 1,
                             VK_LAYER_ENABLES="VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT")
        self.assertIn("validation failed", result.stderr)
        self.assertFalse((self.folder / "a.png").exists())
