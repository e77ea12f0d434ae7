"""scripts/check_loops.py, on small shaders."""

from support import ROOT, CliTest

SHADER = """#version 460
layout(binding = 0) buffer Values { uint values[]; };
struct Pair { uint sum, last; };
uint search() { %s }
void main() { values[0] = search(); }
"""
LOOP = "for (uint i = 0; i < values[1]; ++i)"
RETURNS = f"{LOOP} if (values[i] > 3) return values[i]; return 0;"


class LoopCheck(CliTest):
    def compile(self, name: str, body: str) -> None:
        """As the only shader of a build."""
        shaders = self.folder / "src/shaders"
        shaders.mkdir(parents=True, exist_ok=True)
        (shaders / "table.cpp").write_text(f'#include "{name}.inc"\n')
        (self.folder / "a.comp").write_text(SHADER % body)
        self.run_program("glslc", "-O0", "-mfmt=c", "-o", shaders / f"{name}.inc", "a.comp")

    def findings(self, status: int) -> str:
        return self.run_program(ROOT / "scripts/check_loops.py", self.folder, status=status).stderr

    def test_what_is_set_afresh_and_outlives_the_loop_is_found(self) -> None:
        for name, body in {
            "return": RETURNS,
            "value": "uint i = 0, value; do value = values[i]; while (++i < 9 && value < 3); return value;",
            "pair": "Pair pair = Pair(0, 0); do pair.last = values[pair.sum]; while (++pair.sum < pair.last);"
                    "return pair.last;",
        }.items():
            with self.subTest(name):
                self.compile("faulty", body)
                self.assertIn(f"faulty: `{name}` in search()", self.findings(1))

    def test_the_ways_to_mend_it_pass(self) -> None:
        for body in (f"{LOOP} if (values[i] > 3) return 1; return 0;",
                     f"uint found = 0; {LOOP} if (values[i] > 3) {{ found = values[i]; break; }} return found;",
                     "uint i = 0; while (values[i] < 3) ++i; return values[i];"):
            with self.subTest(body):
                self.compile("mended", body)
                self.assertEqual(self.findings(0), "")

    def test_a_deleted_shader_is_left_out(self) -> None:
        self.compile("deleted", RETURNS)
        self.compile("kept", "return 1;")
        self.assertEqual(self.findings(0), "")

    def test_a_build_with_no_shaders_does_not_pass(self) -> None:
        self.assertIn("no compiled shaders", self.findings(1))
        self.compile("kept", "return 1;")
        (self.folder / "src/shaders/table.cpp").write_text("")
        self.assertIn("no compiled shaders", self.findings(1))
