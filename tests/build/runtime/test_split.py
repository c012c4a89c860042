"""The splitter: what it writes must do what the whole module did. test_late_files.py has it in browsers."""

import base64
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgc_build.runtime.boot_script import JS
from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.runtime.split import Split, in_link_order, split
from bgc_build.runtime.split.binary import Export, Import, Kind, Module, Reader, Section, signed, unsigned
from bgc_build.runtime.split.data import gaps
from bgc_build.runtime.split.functions import move_functions
from bgc_build.runtime.split.profile import read_profile, write_profile
from bgc_build.runtime.split.tables import TABLES_BY_BINARY
from bgc_build.support.cache import digest
from bgc_build.support.tools import node, run_tool
from bgc_build.target import stock_pyodide

# Function 0 is the import `double`. Global 0 is a counter, and global 1 the constant 7.
SMALL_MODULE = {
    # even(n) = n ? odd(n - 1) : 1
    "even": (0, "00 2000 047f 2000 4101 6b 1002 05 4101 0b 0b"),
    # odd(n) = count(); n ? even(n - 1) : 0
    "odd": (0, "00 1004 1a 2000 047f 2000 4101 6b 1001 05 4100 0b 0b"),
    # mix(a, b) = double(a) - b + the function at index 0 of the module's own table, which is count
    "mix": (1, "00 2000 1000 2001 6b 4100 110200 6a 0b"),
    # count() = counter += 7
    "count": (2, "00 2300 2301 6a 2400 2300 0b"),
}
PUT_TOGETHER = """
const { withPieces } = await import(process.argv[2]);
const compiled = (text) => new WebAssembly.Module(Buffer.from(text, "base64"));
const results = [];
for (const [primary, ...pieces] of JSON.parse(readFileSync(process.argv[1]))) {
  const asked = [];
  const late = { takeModule: (role) => (asked.push(role), compiled(pieces[role])) };
  const instantiate = withPieces(Object.keys(pieces), {}, late);
  const { exports: it } = await instantiate(compiled(primary), { env: { double: (n) => 2 * n } });
  results.push([asked.length, [it.even(6), it.odd(4), it.mix(50, 1), it.count()], asked.sort().join("")]);
}
"""
MEMORY_AFTER_RELOCATING = """
const results = [];
for (const files of JSON.parse(readFileSync(process.argv[1]))) {
  const [primary, ...pieces] = files.map((text) => new WebAssembly.Module(Buffer.from(text, "base64")));
  const integer = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
  const imports = { env: {
    __memory_base: integer(1024), __table_base: integer(1), __stack_pointer: integer(9e6, true),
    __c_longjmp: new WebAssembly.Tag({ parameters: ["i32"] }),
    __cpp_exception: new WebAssembly.Tag({ parameters: ["i32"] }),
    memory: new WebAssembly.Memory({ initial: 320, maximum: 65536 }),
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: 9000 }),
  } };
  WebAssembly.Module.imports(primary).forEach(({ module, name, kind }, number) => {
    (imports[module] ??= {})[name] ??= kind === "global" ? integer(number, true) : () => {};
  });
  imports.primary = new WebAssembly.Instance(primary, imports).exports;
  imports.primary.__wasm_apply_data_relocs();
  for (const piece of pieces) new WebAssembly.Instance(piece, imports);
  results.push(createHash("sha256").update(new Uint8Array(imports.env.memory.buffer)).digest("hex"));
}
"""


def small_module():
    module = Module({})
    module.extend(Section.TYPE, map(bytes.fromhex, ["60 017f 017f", "60 027f7f 017f", "60 00 017f"]))
    module.extend(Section.IMPORT, [bytes(Import(b"env", b"double", Kind.FUNCTION, b"\0"))])
    module.extend(Section.FUNCTION, [unsigned(kind) for kind, _ in SMALL_MODULE.values()])
    module.extend(Section.TABLE, [bytes.fromhex("70 00 01")])
    module.extend(Section.GLOBAL, map(bytes.fromhex, ["7f01 4100 0b", "7f00 4107 0b"]))
    exports = [Export(name.encode(), Kind.FUNCTION, index) for index, name in enumerate(SMALL_MODULE, 1)]
    module.extend(Section.EXPORT, map(bytes, exports))
    module.extend(Section.ELEMENT, [bytes.fromhex("00 4100 0b 01 04")])
    module.set_bodies(bytes.fromhex(code) for _, code in SMALL_MODULE.values())
    return module


@pytest.fixture
def under_node(tmp_path):
    def run(program, lists_of_modules):
        encoded = [[base64.b64encode(bytes(it)).decode() for it in modules] for modules in lists_of_modules]
        (tmp_path / "modules.json").write_text(json.dumps(encoded))
        (tmp_path / "pieces.mjs").write_bytes((JS / "pieces.js").read_bytes())
        imports = 'import { readFileSync } from "node:fs"; import { createHash } from "node:crypto";'
        code = f"{imports} {program} console.log(JSON.stringify(results))"
        arguments = [tmp_path / "modules.json", (tmp_path / "pieces.mjs").as_uri()]
        return json.loads(
            run_tool([node(), "--input-type=module", "-e", code, *arguments], failure="Node failed.")
        )

    return run


@pytest.fixture(scope="module")
def stock(runtime):
    return (stock_pyodide() / "pyodide.asm.wasm").read_bytes()


def test_every_way_to_divide_a_module_computes_the_same_and_loads_each_piece_once(under_node):
    divisions, expected = [], []
    for homes in itertools.product(["primary", "0", "1"], repeat=len(SMALL_MODULE)):
        pieces = [[index for index, home in enumerate(homes, 1) if home == piece] for piece in "01"]
        primary, modules = move_functions(small_module(), pieces)
        divisions.append([primary, *modules])
        expected.append([0, [1, 0, 99 + 7 * 7, 7 * 8], "".join(sorted(set(homes) - {"primary"}))])
    assert under_node(PUT_TOGETHER, divisions) == expected


def test_the_interpreter_and_its_pieces_fill_memory_as_the_whole_one_does(stock, under_node):
    divided = split(stock)
    tables = TABLES_BY_BINARY[digest(stock)]
    without_tables = [data for name, data in divided.pieces.items() if name not in tables]
    whole, joined, lacking = under_node(
        MEMORY_AFTER_RELOCATING,
        [[stock], [divided.primary, *divided.pieces.values()], [divided.primary, *without_tables]],
    )
    assert whole == joined != lacking

    before, after = Module.read(stock), Module.read(divided.primary)
    assert after.exports()[: before.count(Section.EXPORT)] == before.exports()
    for section in Section.CUSTOM, Section.IMPORT:
        assert after.sections[section] == before.sections[section]


def test_the_profile_is_for_these_binaries(stock, compiled_wheels):
    binaries = {digest(stock), digest(read_wheel(compiled_wheels[0]).module)}
    assert read_profile().keys() == binaries, "Run `python3 build.py bench profile`."


def test_a_binary_that_the_profile_was_not_made_for_stays_whole(stock):
    other = stock.replace(b"Unknown error", b"Unknown fault")
    assert split(other) == Split(other, {})


def test_a_module_is_written_as_it_was_read(stock):
    assert bytes(Module.read(stock)) == stock


@given(st.integers(-(2**63), 2**63))
def test_numbers_are_read_as_they_were_written(number):
    reader = Reader(signed(number) + unsigned(abs(number)))
    assert (reader.signed(), reader.unsigned(), reader.rest()) == (number, abs(number), b"")


@given(st.frozensets(st.integers(0, 300)))
def test_a_profile_is_read_as_it_was_written(tmp_path_factory, indices):
    path, profile = tmp_path_factory.getbasetemp() / "profile.toml", {"12e4": {"start": indices}}
    write_profile(profile, path)
    assert read_profile(path) == profile


@given(st.lists(st.binary(min_size=1, max_size=30)), st.integers(1, 100))
def test_runs_keep_link_order_and_pass_their_size_by_less_than_a_function(bodies, largest):
    runs = in_link_order(dict(enumerate(bodies)), largest)
    assert [index for run in runs for index in run] == list(range(len(bodies)))
    assert all(sum(len(bodies[index]) for index in run[:-1]) < largest for run in runs)


def test_gaps_are_what_the_spans_leave():
    assert gaps([range(7, 9), range(2, 4)], 10) == [range(2), range(4, 7), range(9, 10)]
