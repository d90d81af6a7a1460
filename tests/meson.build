# Tests, fuzz targets and the benchmarks' programs. None is built until it is asked for.

unit_tests = [
  'test_allocation',
  'test_anchor',
  'test_api',
  'test_around',
  'test_base',
  'test_case',
  'test_changed_fonts',
  'test_changed_strings',
  'test_charset',
  'test_compare',
  'test_config',
  'test_config_faults',
  'test_config_schema',
  'test_decoders',
  'test_descriptor',
  'test_direction',
  'test_entries',
  'test_json_writer',
  'test_maths',
  'test_measure',
  'test_pack',
  'test_paint_field',
  'test_paint_forms',
  'test_paint_lanes',
  'test_paint_style',
  'test_png',
  'test_ranked',
  'test_sort',
  'test_stream',
  'test_syntax',
  'test_threads',
  'test_yaml',
]

# Those that share work among threads, for ThreadSanitizer.
threaded_tests = [
  'test_api',
  'test_base',
  'test_changed_fonts',
  'test_changed_strings',
  'test_png',
  'test_stream',
  'test_threads',
]

fuzz_targets = [
  'fuzz_bmfc',
  'fuzz_case',
  'fuzz_config',
  'fuzz_decoders',
  'fuzz_descriptor',
  'fuzz_font',
  'fuzz_kerning',
  'fuzz_layout',
  'fuzz_plain_xml',
  'fuzz_png',
  'fuzz_ranges',
  'fuzz_rect_list',
  'fuzz_strings_android',
  'fuzz_strings_apple',
  'fuzz_strings_csv',
  'fuzz_strings_fluent',
  'fuzz_strings_json',
  'fuzz_strings_mo',
  'fuzz_strings_po',
  'fuzz_strings_properties',
  'fuzz_strings_qt',
  'fuzz_strings_resx',
  'fuzz_strings_text',
  'fuzz_strings_unity',
  'fuzz_strings_xcstrings',
  'fuzz_strings_xliff',
  'fuzz_strings_xlsx',
  'fuzz_strings_xml',
  'fuzz_strings_yaml',
  'fuzz_texture_reader',
  'fuzz_texture_writer',
  'fuzz_workbook_parts',
  'fuzz_yaml',
]

bench_programs = [
  'formats',
  'measure',
  'raster_loop',
  'stb_baseline',
  'stb_pack',
]

programs = []

cmocka = dependency('cmocka', required: false, disabler: true)
zlib = dependency('zlib', required: false, disabler: true)
icu = dependency('icu-uc', required: false, disabler: true)
foreach name : unit_tests
  link_args = name == 'test_allocation' ? '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc' : []
  program = executable(
    name,
    'unit' / name + '.c',
    dependencies: [internals, cmocka, zlib, name == 'test_case' ? icu : []],
    link_args: link_args,
    build_by_default: false,
  )
  programs += program
  suites = name in threaded_tests ? ['unit', 'threads'] : ['unit']
  test(name, program, workdir: meson.project_source_root(), suite: suites, timeout: 600)
  if name == 'test_pack' # the rest of it has no threads, and takes minutes there
    test('test_pack_on_a_pool', program, args: '*_on_any_pool', suite: 'threads', timeout: 600)
  endif
endforeach

# ./dev fuzz compiles for libFuzzer. Any other build replays each target's corpus as a test.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
replay = static_library('replay', 'fuzz/replay.c', dependencies: internals, build_by_default: false)
foreach name : fuzz_targets
  program = executable(
    name,
    'fuzz' / name + '.c',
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
foreach name : bench_programs
  programs += executable(
    'bench_' + name,
    'bench' / name + '.c',
    dependencies: [internals, name.contains('stb') ? stb : []],
    build_by_default: false,
  )
endforeach

alias_target('test-programs', replay, programs)

# The end-to-end tests need the Python that has the system's packages, which may not be on PATH.
python = find_program('/usr/bin/python3', 'python3', required: false)
modules = ['pytest', 'PIL', 'numpy', 'scipy', 'yaml', 'freetype', 'fontTools', 'jsonschema']
modules += ['openpyxl', 'xlsxwriter']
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

nm = find_program('nm', required: false)
if python.found() and nm.found()
  test(
    'imports',
    python,
    args: [files('tools/check_imports.py'), nm.full_path(), static, tools, commands],
    suite: 'unit',
  )
endif

summary({'Unit': not is_disabler(cmocka), 'End-to-end': has_modules}, section: 'Tests', bool_yn: true)
