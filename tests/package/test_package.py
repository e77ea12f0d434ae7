"""Installs the build, moves the package, and uses it as another project would."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterator

import counterparts
import interface

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SCONCE_BUILD"])
EXAMPLES = ROOT / "examples"
STRICT = ("-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{ROOT}/include")


def run(*command: str | Path, **options: Any) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return str(result.stdout)


class InstalledPackage(unittest.TestCase):
    folder: Path
    prefix: Path
    library: Path

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.library = next(cls.prefix.rglob("libsconce.so"))

    def check_draws(self, *program: Path) -> None:
        picture = self.folder / "out.png"
        picture.unlink(missing_ok=True)
        run(*program, EXAMPLES / "robot.gltf", picture)
        self.assertGreater(picture.stat().st_size, 5000)

    def test_find_package_has_the_static_library_too(self) -> None:
        build = self.folder / "build"
        run("cmake", "-S", Path(__file__).parent / "user", "-B", build, "-G", "Ninja",
            f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DEXAMPLES={EXAMPLES}")
        run("cmake", "--build", build)
        self.check_draws(build / "with-static")

    def test_getting_started_works_as_written(self) -> None:
        page = (ROOT / "docs/getting-started.md").read_text()
        game = self.folder / "game"
        game.mkdir()
        for name, language in (("CMakeLists.txt", "cmake"), ("main.cpp", "cpp")):
            (game / name).write_text(re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[0])
        shutil.copy(EXAMPLES / "robot.gltf", game)
        run("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=game)
        run("cmake", "--build", "build", cwd=game)
        run(game / "build/game", cwd=game)
        self.assertGreater((game / "frame.png").stat().st_size, 5000)

    def test_a_c_program_of_the_last_release_runs(self) -> None:
        released = ROOT / "tests/saved/include"
        run("cc", "-std=c99", "-pedantic-errors", "-Wall", "-Werror", f"-I{released}", released.parent / "program.c",
            self.library, f"-Wl,-rpath,{self.library.parent}", "-lm", "-o", self.folder / "released")
        self.check_draws(self.folder / "released")
        self.assertIn("soname: [libsconce.so.0]", run("readelf", "--dynamic", self.library))
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", self.library).split()
        self.assertLessEqual(set(re.findall(r"\b(sconce_\w+)\(", (released / "sconce/sconce.h").read_text())),
                             set(exported))

    def test_pkg_config_and_strict_c99(self) -> None:
        search = os.environ | {"PKG_CONFIG_PATH": str(self.library.parent / "pkgconfig")}
        flags = run("pkg-config", "--cflags", "--libs", "sconce", env=search).split()
        run("cc", "-std=c99", "-pedantic-errors", "-Wall", "-Werror", EXAMPLES / "plain_c.c", *flags,
            "-o", self.folder / "plain")
        self.check_draws(self.folder / "plain")

    def test_nothing_leads_back_to_the_checkout(self) -> None:
        self.assertRegex(run(self.prefix / "bin/sconce", "--version"), r"sconce \d")
        for path in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            # At the start of a path, since a checkout at /sconce is also the end of other paths.
            self.assertNotRegex(path.read_text(), r"(?:(?<![\w}])|(?<=-[IL]))" + re.escape(str(ROOT)))
        for path in (self.library, self.prefix / "bin/sconce"):
            self.assertNotIn(str(ROOT), run("readelf", "--dynamic", path))

    def test_the_library_exports_its_interface_alone(self) -> None:
        symbols = run("nm", "--dynamic", "--defined-only", "--demangle", "--format=just-symbols", self.library)
        headers = "".join(path.read_text() for path in interface.HEADERS.rglob("*.h*"))
        names = set(re.findall(r"\w+", headers))
        for symbol in symbols.splitlines():
            name = re.findall(r"^(?:(?:typeinfo|typeinfo name|vtable) for )?(?:sconce::)?(\w+)", symbol)[0]
            self.assertIn(name, names - {"std", "render"}, symbol)
            self.assertNotIn("::State::", symbol)
        self.assertLessEqual(set(re.findall(r"\b(sconce_\w+)\(", headers)), set(symbols.splitlines()))
        self.assertNotRegex(run("readelf", "--dynamic", self.library), "glfw|imgui")


class Released(unittest.TestCase):
    present: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.present = interface.interface(BUILD / "bin/sconce")

    def test_nothing_has_gone(self) -> None:
        self.assertEqual(interface.lost(self.present), [])

    def test_the_version_is_the_same_everywhere(self) -> None:
        version = run(BUILD / "bin/sconce", "--version").split()[1]
        self.assertEqual(json.loads((ROOT / "vcpkg.json").read_text())["version"], version)
        self.assertIn(f'"version": ({version.replace(".", ", ")})',
                      (ROOT / "apps/blender/sconce_blender.py").read_text())

    def test_a_break_would_be_noticed(self) -> None:
        for old, new in (("int32_t orthographic;", "int32_t mode; int32_t orthographic;"), ("kAces, ", ""),
                         ("void cut()", "void jump()"), (" --shadow-atlas", ""), ("taa fxaa", "taa"),
                         (" --color-blind", ""), ("rooms_cleared:", "cleared:"), ("doors[].from", "doors[].origin"),
                         ("load_ms: number", "load_ms: string"), ("mark sconce_enemies", "mark sconce_foes"),
                         ("sconce_fog: box sphere", "sconce_fog: box"), (" targetNames", "")):
            self.assertEqual(len(interface.lost([line.replace(old, new) for line in self.present])), 1, old)


class Headers(unittest.TestCase):
    def test_c_can_do_what_cpp_can(self) -> None:
        self.assertEqual(counterparts.complaints(BUILD, counterparts.STATED.read_text()), [])

    def test_a_gap_in_c_would_be_noticed(self) -> None:
        stated = counterparts.STATED.read_text()
        for start, gap in (("Renderer::shadowAtlas", "Renderer::shadowAtlas"), ("isAreaLight", "isAreaLight"),
                           ("Surface =", "Surface::clearcoat"), ("PlayMode =", "PlayMode::kOnce")):
            found = counterparts.complaints(BUILD, stated.replace(f"\n{start}", "\n# "))
            self.assertIn(gap, [line.split()[0] for line in found])

    def test_each_c_header_stands_alone_in_c99_and_in_cpp_without_exceptions(self) -> None:
        for language in (("cc", "-std=c99", "-xc"), ("c++", "-std=c++11", "-fno-exceptions", "-fno-rtti", "-xc++")):
            run(*language, *STRICT, "-pedantic-errors", *interface.HEADERS.rglob("*.h"))

    def test_every_struct_can_be_filled_by_name_with_no_warning(self) -> None:
        """GCC warns of a field that is left out unless it has an initial value, such as `= {}`."""
        source = "".join(f"#include <sconce/{header.name}>\n" for header in interface.HEADERS.glob("*.hpp"))
        for name, fields in interface.members().items():
            for field in {fields[0], fields[-1]} if not re.match("k[A-Z]", fields[0]) else ():
                source += f"sconce::{name} {name}_{field}{{.{field} = {{}}}};\n"
        run("c++", "-std=c++20", *STRICT, "-xc++", "-", input=source)


class Manual(unittest.TestCase):
    def blocks(self, language: str) -> Iterator[tuple[str, str]]:
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            text = page.read_text()
            for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
                yield f'#line {text.count(chr(10), 0, block.start()) + 2} "{page}"\n', block[1]

    def test_its_cpp_compiles(self) -> None:
        source = (Path(__file__).parent / "manual_context.hpp").read_text()
        for number, (place, code) in enumerate(self.blocks("cpp")):
            whole = f"namespace block{number} {{\n{place}{code}}}\n"
            source += whole if "int main(" in code else f"void block{number}() {{\n{place}{code}}}\n"
        run("c++", "-std=c++20", *STRICT, "-Wno-unused", "-xc++", "-", input=source)

    def test_its_c_compiles(self) -> None:
        for place, code in self.blocks("c"):
            given = "#include <sconce/sconce.h>\n#include <stdio.h>\nsconce_scene* scene;\nsconce_handle camera;\n"
            source = f"{given}void block(void) {{\n{place}{code}}}\n"
            run("cc", "-std=c99", "-Werror", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-", input=source)

    def test_its_effects_compile(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for _, code in self.blocks("glsl"):
                Path(folder, "e.glsl").write_text(code)
                run(BUILD / "bin/sconce", "compile-effect", f"{folder}/e.glsl", "-o", f"{folder}/e.sfx")

    def test_its_links_lead_somewhere(self) -> None:
        def prose(page: Path) -> str:
            return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)

        def anchors(page: Path) -> list[str]:
            headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
            return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("bench/*.md"), ROOT / "tests/README.md"]:
            for link, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
                target = page.parent / link if link else page
                self.assertTrue(target.exists(), f"{page}: {link}")
                self.assertTrue(not anchor or anchor in anchors(target), f"{page}: {link}#{anchor}")
