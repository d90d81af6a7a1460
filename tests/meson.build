cmocka = dependency('cmocka', required: false, disabler: true)
zlib = dependency('zlib', required: false, disabler: true)

listing = 'find unit -name "test_*.c" | sort'
foreach source : run_command('sh', '-c', listing, check: true).stdout().split()
  name = import('fs').stem(source)
  test(
    name,
    executable(name, source, dependencies: [internals, cmocka, zlib], build_by_default: false),
    workdir: meson.project_source_root(),
    suite: 'unit',
    timeout: 600,
  )
endforeach
