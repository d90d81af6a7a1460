# Every shaper stays, with AAT and all that shaping reads: outlines' extents, variations and colors.
module = 'harfbuzz'
sources = files('source/src/harfbuzz.cc')
includes = include_directories('source/src')
args = [
  # With these it needs no C++ runtime, and links as C.
  '-std=c++17',
  '-fno-exceptions',
  '-fno-rtti',
  '-fno-threadsafe-statics',
  # Its own pragmas turn the warnings of a newer compiler into errors.
  '-DHB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR',
  '-w',
  # Results must not depend on the environment.
  '-DHB_NO_GETENV',
  '-DHB_NO_SETLOCALE',
  # Functions that glyphkiln does not call, and that shaping does not use.
  '-DHB_NO_ATEXIT',
  '-DHB_NO_BUFFER_MESSAGE',
  '-DHB_NO_BUFFER_SERIALIZE',
  '-DHB_NO_BUFFER_VERIFY',
  '-DHB_NO_DRAW',
  '-DHB_NO_MATH',
  '-DHB_NO_META',
  '-DHB_NO_MMAP',
  '-DHB_NO_NAME',
  '-DHB_NO_OPEN',
  '-DHB_NO_STYLE',
  '-DHB_NO_SUBSET_LAYOUT',
]
if system == 'wasi'
  args += '-DHB_NO_MT'
elif system != 'windows'
  args += '-DHAVE_PTHREAD'
endif

foreach part : [
  'aat-layout', 'aat', 'blob', 'buffer', 'common', 'deprecated', 'draw', 'face', 'font', 'map',
  'ot-color', 'ot-deprecated', 'ot-font', 'ot-layout', 'ot-math', 'ot-meta', 'ot-metrics',
  'ot-name', 'ot-shape', 'ot-var', 'ot', 'set', 'shape-plan', 'shape', 'style', 'unicode',
  'version',
]
  install_headers('source/src/hb-' + part + '.h', install_dir: header_folder)
endforeach
install_headers('source/src/hb.h', install_dir: header_folder)
