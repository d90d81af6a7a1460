project(
  'glyphkiln',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGK_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    # Fused multiply-adds round differently, and output must not depend on the processor.
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

subdir('src')
if not meson.is_subproject()
  subdir('tests')
endif
