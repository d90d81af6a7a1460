# The options are Debian's: its patched ftoption.h, with zlib, libpng and Brotli, and without bzip2
# and HarfBuzz. With HarfBuzz, the auto-hinter would give other pixels.
module = 'freetype2'
sources = files(
  'source/src/autofit/autofit.c',
  'source/src/base/ftbase.c',
  'source/src/base/ftbbox.c',
  'source/src/base/ftbdf.c',
  'source/src/base/ftbitmap.c',
  'source/src/base/ftdebug.c',
  'source/src/base/ftglyph.c',
  'source/src/base/ftinit.c',
  'source/src/base/ftmm.c',
  'source/src/base/ftsynth.c',
  'source/src/base/ftsystem.c',
  'source/src/base/ftwinfnt.c',
  'source/src/bdf/bdf.c',
  'source/src/cff/cff.c',
  'source/src/cid/type1cid.c',
  'source/src/gzip/ftgzip.c',
  'source/src/lzw/ftlzw.c',
  'source/src/pcf/pcf.c',
  'source/src/pfr/pfr.c',
  'source/src/psaux/psaux.c',
  'source/src/pshinter/pshinter.c',
  'source/src/psnames/psnames.c',
  'source/src/raster/raster.c',
  'source/src/sfnt/sfnt.c',
  'source/src/smooth/smooth.c',
  'source/src/svg/svg.c',
  'source/src/truetype/truetype.c',
  'source/src/type1/type1.c',
  'source/src/type42/type42.c',
  'source/src/winfonts/winfnt.c',
)
includes = include_directories('.', 'source/include')
args = [
  '-DFT2_BUILD_LIBRARY',
  '-DFT_CONFIG_MODULES_H="modules.h"',
  '-DFT_CONFIG_OPTION_SYSTEM_ZLIB',
  '-DFT_CONFIG_OPTION_USE_BROTLI',
  '-DFT_CONFIG_OPTION_USE_PNG',
  '-DDARWIN_NO_CARBON',
  # C libraries put equal items in different orders. glyphkiln supplies this one when it is linked.
  '-Dqsort=gk_sort',
]
needs = [zlib_dep, brotli_dep, libpng_dep, setjmp_dep]
install_subdir('source/include', install_dir: header_folder, strip_directory: true)
