# The library, and the command that links it statically.

libdeflate = dependency('libdeflate', required: false)
if not libdeflate.found()
  libdeflate = cc.find_library('deflate', has_headers: 'libdeflate.h')
endif
dependencies = [
  dependency('freetype2'),
  dependency('harfbuzz'),
  dependency('libpng'),
  dependency('yaml-0.1'),
  dependency('expat'),
  dependency('iconv'),
  dependency('threads'),
  libdeflate,
  cc.find_library('m', required: false),
]

includes = include_directories('.', '../include')
generated = []
foreach folder : ['format']
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

sources = {}
foreach group, folders : {
  'library': 'base syntax model config charset font paint pack format bake',
  'tools': 'tools',
  'cli': 'cli',
}
  listing = 'find @0@ -name "*.c" ! -path cli/main.c 2>/dev/null | sort'.format(folders)
  sources += {group: files(run_command('sh', '-c', listing, check: true).stdout().split())}
endforeach

command_table = ''
foreach name : ['build', 'check', 'chars', 'pack', 'preview', 'diff', 'inspect', 'init', 'import']
  if import('fs').exists('cli' / name + '.c')
    command_table += 'COMMAND(@0@)'.format(name)
  endif
endforeach

core = static_library(
  'glyphkiln',
  sources['library'] + sources['tools'] + generated,
  include_directories: includes,
  implicit_include_directories: false,
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
)
internals = declare_dependency(
  link_with: core,
  include_directories: includes,
  dependencies: dependencies,
)
commands = static_library(
  'commands',
  sources['cli'],
  implicit_include_directories: false,
  dependencies: internals,
)
glyphkiln = executable(
  'glyphkiln',
  'cli/main.c',
  c_args: '-DCLI_COMMANDS=' + command_table,
  link_with: commands,
  dependencies: internals,
  install: true,
)
