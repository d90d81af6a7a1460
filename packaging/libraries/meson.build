# The libraries inside the released programs, as static libraries with pkg-config files.
#
# packaging/release.py copies this folder, and unpacks each library's source as NAME/source.
# NAME/meson.build sets these, and may use NAME_dep of any library that is pinned before it:
#   module     the name that dependency() asks for
#   sources    the files to compile
#   includes   the folders of headers that they need
#   args       compiler arguments (optional)
#   user_args  compiler arguments that its users need too (optional)
#   needs      the libraries that it calls (optional)
# It also installs its public headers in header_folder.
project(
  'libraries',
  'c',
  'cpp',
  default_options: ['optimization=2', 'debug=false', 'b_ndebug=true', 'warning_level=0'],
)

system = host_machine.system()
pkgconfig = import('pkgconfig')

setjmp_dep = []
if system == 'wasi'
  # The compiler defines the exceptions' tag only in code that is not position-independent.
  wasm_setjmp = static_library('wasm-setjmp', 'wasm_setjmp.c', pic: false, install: true)
  setjmp_dep = declare_dependency(link_with: wasm_setjmp)
endif

foreach pin : get_option('libraries')
  name = pin.split('=')[0]
  version = pin.split('=')[1]
  header_folder = get_option('includedir') / name
  args = []
  user_args = []
  needs = []
  subdir(name)

  built = static_library(
    module,
    sources,
    include_directories: includes,
    implicit_include_directories: false,
    c_args: args + user_args,
    cpp_args: args + user_args,
    dependencies: needs,
    gnu_symbol_visibility: 'hidden',
    install: true,
  )
  set_variable(name + '_dep', declare_dependency(link_with: built, include_directories: includes))
  pkgconfig.generate(
    built,
    name: module,
    description: name,
    version: version,
    subdirs: name,
    extra_cflags: user_args,
  )
endforeach
