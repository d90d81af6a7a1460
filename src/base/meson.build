library_sources += files(
  'arena.c',
  'array.c',
  'buffer.c',
  'diag.c',
  'file.c',
  'glob.c',
  'maths.c',
  'out_of_memory.c',
  'path.c',
  'pool.c',
  'sort.c',
  'store.c',
  'text.c',
  'utf8.c',
)

system = host_machine.system()
library_sources += files('os' / (system in ['windows', 'wasi'] ? system : 'posix') + '.c')
