module = 'libpng'
sources = files(
  'source/png.c',
  'source/pngerror.c',
  'source/pngget.c',
  'source/pngmem.c',
  'source/pngpread.c',
  'source/pngread.c',
  'source/pngrio.c',
  'source/pngrtran.c',
  'source/pngrutil.c',
  'source/pngset.c',
  'source/pngtrans.c',
  'source/pngwio.c',
  'source/pngwrite.c',
  'source/pngwtran.c',
  'source/pngwutil.c',
)
options = configure_file(
  input: 'source/scripts/pnglibconf.h.prebuilt',
  output: 'pnglibconf.h',
  copy: true,
)
includes = include_directories('.', 'source')
# The same plain C reads images on every processor.
args = ['-DPNG_ARM_NEON_OPT=0']
needs = [zlib_dep, setjmp_dep]
install_headers('source/png.h', 'source/pngconf.h', options, install_dir: header_folder)
