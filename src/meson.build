# The library, static and shared, and the command that links it statically.

libdeflate = dependency('libdeflate', required: false)
if not libdeflate.found()
  libdeflate = cc.find_library('deflate', has_headers: 'libdeflate.h')
endif
iconv = dependency('iconv', required: get_option('iconv'))
if iconv.found()
  add_project_arguments('-DGK_HAVE_ICONV', language: 'c')
endif
# Its header does not have its version.
libunibreak = dependency('libunibreak')
add_project_arguments('-DGK_UNIBREAK_VERSION="@0@"'.format(libunibreak.version()), language: 'c')
dependencies = [
  dependency('freetype2'),
  dependency('harfbuzz'),
  dependency('libpng'),
  dependency('yaml-0.1'),
  dependency('expat'),
  dependency('fribidi'),
  libunibreak,
  iconv,
  libdeflate,
]
if host_machine.system() not in ['windows', 'wasi']
  dependencies += [cc.find_library('m', required: false), dependency('threads')]
endif

# On Windows, GCC does not align the stack for wide vectors.
has_avx2_form = (
  host_machine.cpu_family() == 'x86_64'
  and cc.has_argument('-mavx2')
  and not (host_machine.system() == 'windows' and cc.get_id() == 'gcc')
)
if has_avx2_form
  add_project_arguments('-DGK_HAVE_AVX2_FORM', language: 'c')
endif

includes = include_directories('.', '../include')
library_sources = []
subdir('base')
subdir('syntax')
subdir('model')
subdir('strings')
subdir('config')
subdir('charset')
subdir('text')
subdir('font')
subdir('paint')
subdir('pack')
subdir('image')
subdir('descriptor')
subdir('web')
subdir('bake')
subdir('output')
subdir('api')
subdir('tools')
subdir('cli')

avx2_objects = []
if has_avx2_form
  avx2_objects += static_library(
    'avx2',
    hot_loops,
    c_args: ['-mavx2', '-DGK_AVX2_FORM'],
    include_directories: includes,
    implicit_include_directories: false,
    gnu_symbol_visibility: 'hidden',
    pic: true,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endif

static = static_library(
  'glyphkiln',
  library_sources,
  objects: avx2_objects,
  include_directories: includes,
  implicit_include_directories: false,
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: is_main_project,
)
meson.override_dependency(
  'glyphkiln',
  declare_dependency(link_with: static, include_directories: '../include'),
)

# What the command and the tests see: every header, and the tools that the library leaves out.
tools = static_library(
  'tools',
  tool_sources,
  include_directories: includes,
  implicit_include_directories: false,
  link_with: static,
  build_by_default: false,
)
internals = declare_dependency(
  link_with: [tools, static],
  include_directories: includes,
  dependencies: dependencies,
)
commands = static_library(
  'commands',
  command_sources,
  implicit_include_directories: false,
  dependencies: internals,
  build_by_default: false,
)
allocator = get_option('allocator') == '' ? [] : dependency(get_option('allocator'))
glyphkiln = executable(
  'glyphkiln',
  'cli/main.c',
  link_with: commands,
  # The main thread gets the 8 MiB of stack that the other threads have.
  link_args: host_machine.system() == 'windows' ? ['-Wl,--stack,8388608'] : [],
  dependencies: [internals, allocator],
  kwargs: host_machine.system() == 'wasi' ? {'name_suffix': 'wasm'} : {},
  build_by_default: is_main_project,
  install: is_main_project,
)
meson.override_find_program('glyphkiln', glyphkiln)

if is_main_project and host_machine.system() == 'windows'
  # The API is compiled again, so that the DLL exports it and the command does not.
  shared_library(
    'glyphkiln',
    api_sources,
    link_with: static,
    c_args: '-DGK_BUILDING_DLL',
    include_directories: includes,
    implicit_include_directories: false,
    dependencies: dependencies,
    name_prefix: '',
    install: true,
  )
elif is_main_project and host_machine.system() != 'wasi'
  shared_library(
    'glyphkiln',
    link_whole: static,
    dependencies: dependencies,
    version: meson.project_version(),
    install: true,
  )
endif

if is_main_project
  import('pkgconfig').generate(
    name: 'glyphkiln',
    description: 'Bakes fonts into texture atlases with a BMFont descriptor',
    libraries: ['-L${libdir}', '-lglyphkiln'],
    libraries_private: dependencies,
  )
endif
