fonts: [a.ttf]
allow: [off-grid, replaced-key]
aliases: {U+0000: "?", U+0009: " ", U+0085: A}
chars: [{text: "straße", case: [upper, lower]}, {file: a.po, case: upper}]
locales: {tr: {size: 26, texture: {max: 64}, aliases: {U+0000: B}}, el: {fit: [8, 9]}}
atlases:
  - {name: a, size: 180, language: az, texture: {max: 128}, aliases: {U+0000: C}}
  - {name: b, size: 9, locales: {tr: {size: 10}}}
