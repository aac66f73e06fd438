"""Uses an installed copy, and the source tree, as another CMake project would."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "docs/examples/embed"
NO_ROCKSDB = "-DPLACEGRAPH_rocksdb_LIBRARY=OFF"
# As on a robot that has only what a query needs.
BARE = [
    "-DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON",
    "-DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON",
    "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON",
    "-DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON",
    NO_ROCKSDB,
    *(f"-DPLACEGRAPH_opencv_{name}_LIBRARY=OFF" for name in ("core", "imgcodecs")),
]


def run(*command, status=0):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def configure(source, build, *options, status=0):
    return run("cmake", "-G", "Ninja", "-S", source, "-B", build, *options, status=status)


def project(folder, text):
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(user LANGUAGES CXX)\n" + text
    )
    return folder


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", ROOT / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_example_follows_a_walk_with_neither_opencv_nor_rocksdb(prefix, tmp_path):
    configure(EXAMPLE, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", *BARE)
    commands = run("cmake", "--build", tmp_path, "--verbose")
    places = re.findall("entered (.*)", run(tmp_path / "embed"))
    assert places == ["living room", "kitchen", "bathroom"]
    for text in (commands.replace(str(tmp_path), ""), run("ldd", tmp_path / "embed")):
        assert "utf8proc" in text
        assert not re.search("opencv|rocksdb|onnx", text)


def test_a_part_that_cannot_be_linked_says_what_it_needs(prefix, tmp_path):
    source = project(tmp_path, "find_package(placegraph REQUIRED COMPONENTS writer)")
    said = configure(
        source, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", NO_ROCKSDB, status=1
    )
    assert "placegraph::writer needs librocksdb-dev" in said


def test_every_installed_header_and_library_is_usable(prefix, tmp_path):
    parts = ["read", "evaluate", "writer", "signs", "sign_training", "detector"]
    parts += ["explore", "map", "baselines", "see", "video"]
    headers = sorted((prefix / "include/placegraph").iterdir())
    (tmp_path / "user.cpp").write_text(
        "".join(f"#include <placegraph/{header.name}>\n" for header in headers)
        + """#include <iostream>
        using namespace placegraph;
        int main(int argc, char** argv) {
          GraphWriter writer(argv[1]);
          writer.Add({{.scene = "lab", .objects = {{"beaker"}}}});
          std::cout << writer.Commit().added << ' ' << Evaluate(Engine(), {argv[2]}).records << ' ';
          const uint8_t blank[32 * 32] = {};
          std::cout << SignReader().Read({blank, 32, 32, 0, ImageView::Format::kGrey}).size();
          std::cout << ' ' << Explorer().Where("towel").object << IsVideo("a.mp4");
          if (argc > 3) ImageEngine().See({});
          if (argc > 3) Detector({.model = SignMethods().front()});
        }"""
    )
    source = project(
        tmp_path,
        f"find_package(placegraph REQUIRED COMPONENTS {' '.join(parts)})\n"
        "add_executable(user user.cpp)\n"
        f"target_link_libraries(user {' '.join('placegraph::' + part for part in parts)})",
    )
    configure(source, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")
    rooms = ROOT / "data/samples/rooms.jsonl"
    records = len(rooms.read_text().splitlines())
    assert run(tmp_path / "build/user", tmp_path / "graph", rooms) == f"1 {records} 0 towel1"


def test_the_baselines_are_linked_only_when_asked_for(prefix, tmp_path):
    (tmp_path / "user.cpp").write_text(
        """#include <iostream>
        #include <placegraph/signs.hpp>
        int main(int, char** argv) try {
          placegraph::SignReader({.sign_model = argv[1]});
          std::cout << "loaded";
        } catch (const placegraph::Error& error) {
          std::cout << error.what();
        }"""
    )
    targets = "".join(
        f"add_executable({part} user.cpp)\ntarget_link_libraries({part} placegraph::{part})\n"
        for part in ("signs", "baselines")
    )
    source = project(tmp_path, "find_package(placegraph REQUIRED COMPONENTS baselines)\n" + targets)
    build, model = tmp_path / "build", ROOT / "tests/released/version1/stripes.signs"
    configure(source, build, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert not re.search("svm|placegraph_baselines", run("ninja", "-C", build, "-v", "signs"))
    assert "link placegraph::baselines" in run(build / "signs", model)
    run("ninja", "-C", build, "baselines")
    assert run(build / "baselines", model) == "loaded"


@pytest.mark.parametrize("bare", [True, False])
def test_a_project_that_fetches_this_one_builds_only_what_it_links(tmp_path, bare):
    source = project(
        tmp_path,
        "include(FetchContent)\n"
        f'FetchContent_Declare(placegraph SOURCE_DIR "{ROOT}")\n'
        "FetchContent_MakeAvailable(placegraph)\n"
        f'add_executable(embed "{EXAMPLE}/embed.cpp")\n'
        "target_link_libraries(embed PRIVATE placegraph::placegraph)\n"
        "foreach(part writer signs)\n"
        "  if(TARGET placegraph::${part})\n"
        '    message("offers ${part}")\n'
        "  endif()\n"
        "endforeach()",
    )
    build = tmp_path / "build"
    printed = configure(source, build, *(BARE if bare else []))
    commands = run("ninja", "-C", build, "-t", "commands", "all")
    assert set(re.findall(r"CMakeFiles/(\w+)\.dir", commands)) == {
        "embed",
        "placegraph_engine",
        "placegraph_graph",
        "placegraph_query",
    }
    [own] = [line for line in commands.splitlines() if line.endswith("embed.cpp")]
    assert not re.search(" -[OWf]|NDEBUG", own)
    assert all(" -O2 " in line for line in commands.splitlines() if re.search(r"-c .*Unity", line))
    assert "Unity" in commands
    assert "CMAKE_BUILD_TYPE:STRING=\n" in (build / "CMakeCache.txt").read_text()
    assert re.findall(r"offers (\w+)", printed) == ([] if bare else ["writer", "signs"])


def test_compiled_in_files_survive_link_time_optimisation(tmp_path):
    shutil.copytree(ROOT / "cmake", tmp_path / "cmake")
    (tmp_path / "word.txt").write_text("kitchen")
    (tmp_path / "main.cpp").write_text(
        "#include <iostream>\n"
        "namespace placegraph::embedded { std::string_view Word(); }\n"
        "int main() { std::cout << placegraph::embedded::Word(); }"
    )
    lines = ["include(cmake/library.cmake)", "add_executable(say main.cpp)"]
    project(tmp_path, "\n".join([*lines, "placegraph_embed(say Word word.txt)"]))
    # A large program is optimised in parts, and this parts a small one too.
    configure(
        tmp_path, tmp_path / "build", "-DCMAKE_CXX_FLAGS=-std=c++20 -O2 -flto -flto-partition=max"
    )
    run("ninja", "-C", tmp_path / "build")
    assert run(tmp_path / "build/say") == "kitchen"


def test_the_deb_holds_both_programs_and_names_what_they_need(tmp_path):
    run("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("placegraph_*.deb")
    needs = run("dpkg-deb", "--field", package, "Depends")
    assert all(name in needs for name in ("librocksdb", "libopencv-core", "libfmt", "libc6"))
    run("dpkg-deb", "--extract", package, tmp_path / "unpacked")
    usr = tmp_path / "unpacked/usr"
    assert "bedroom" in run(usr / "bin/placegraph", "query", "bed", "lamp")
    classify = ["signs", "classify", ROOT / "data/samples/signs/exit.jpg"]
    assert run(usr / "bin/placegraph", *classify) == run(ROOT / "build/bin/placegraph", *classify)
    assert str(ROOT / "build") not in run("ldd", usr / "bin/placegraph-vision")
    # A checkout at /placegraph would match its cache, .cache/placegraph/models.
    program = (usr / "bin/placegraph-vision").read_bytes()
    assert not [path for path in ROOT.iterdir() if bytes(path) in program]
    assert "ADE20K" in (usr / "share/doc/placegraph/CREDITS.md").read_text()
