# Tests, fuzz targets and the benchmarks' programs. None is built until it is asked for.

fs = import('fs')
find = ['sh', '-c', 'find "$0" -name "$1" | sort']
programs = []

cmocka = dependency('cmocka', required: false, disabler: true)
zlib = dependency('zlib', required: false, disabler: true)
foreach source : run_command(find, 'unit', 'test_*.c', check: true).stdout().split()
  name = fs.stem(source)
  link_args = name == 'test_allocation' ? '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc' : []
  program = executable(
    name,
    source,
    dependencies: [internals, cmocka, zlib],
    link_args: link_args,
    build_by_default: false,
  )
  programs += program
  test(name, program, workdir: meson.project_source_root(), suite: 'unit', timeout: 600)
endforeach

# ./dev fuzz compiles for libFuzzer. Any other build replays each target's corpus as a test.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
replay = static_library('replay', 'fuzz/replay.c', dependencies: internals, build_by_default: false)
foreach source : run_command(find, 'fuzz', 'fuzz_*.c', check: true).stdout().split()
  name = fs.stem(source)
  program = executable(
    name,
    source,
    dependencies: internals,
    link_args: has_libfuzzer ? '-fsanitize=fuzzer' : [],
    link_with: has_libfuzzer ? [commands] : [commands, replay],
    build_by_default: false,
  )
  programs += program
  if not has_libfuzzer
    corpus = 'tests/fuzz/corpus' / name.substring(5)
    test(name, program, args: corpus, workdir: meson.project_source_root(), suite: 'corpus')
  endif
endforeach

stb = dependency('stb', required: false, disabler: true)
foreach source : run_command(find, 'bench', '*.c', check: true).stdout().split()
  name = fs.stem(source)
  programs += executable(
    'bench_' + name,
    source,
    dependencies: [internals, name.contains('stb') ? stb : []],
    build_by_default: false,
  )
endforeach

alias_target('test-programs', replay, programs)

# The end-to-end tests need the Python that has the system's packages, which may not be on PATH.
python = find_program('/usr/bin/python3', 'python3', required: false)
modules = ['pytest', 'PIL', 'numpy', 'yaml', 'freetype', 'fontTools', 'jsonschema']
probe = 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))'
has_modules = (
  python.found() and run_command(python, '-c', probe, modules, check: false).returncode() == 0
)
if has_modules
  test(
    'e2e',
    python,
    args: ['-m', 'pytest', '-q', '-m', 'not installs', meson.current_source_dir() / 'e2e'],
    env: {'GLYPHKILN': glyphkiln.full_path()},
    depends: glyphkiln,
    suite: 'e2e',
    timeout: 1800,
  )
endif

summary({'Unit': not is_disabler(cmocka), 'End-to-end': has_modules}, section: 'Tests', bool_yn: true)
