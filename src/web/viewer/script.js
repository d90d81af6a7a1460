// Draws typed text and the pages from the atlas that html.c writes above this script.
// Names and text reach the document only as text nodes.

const MARGIN = 16; // CSS pixels around each picture
const MAX_LISTED = 60; // missing characters named under the text
const MAX_CACHED_PIXELS = 1 << 24; // of distance-field glyphs kept as drawn
const MAX_SHADED_SIDE = 2048; // pixels; a larger glyph is magnified from there
const COLORS = { ink: '#181818', hover: '#ff9457', missing: '#ff4d67', guide: '#38a8ff' };
const CHANNELS = [
  { bit: 1, name: 'blue', offset: 2 },
  { bit: 2, name: 'green', offset: 1 },
  { bit: 4, name: 'red', offset: 0 },
  { bit: 8, name: 'alpha', offset: 3 },
];

const $ = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const count = (number) => number.toLocaleString('en');

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function definitions(rows) {
  return Object.entries(rows).map(([term, value]) =>
    element('div', element('dt', term), element('dd', value)));
}

function label(id) {
  const code = `U+${id.toString(16).toUpperCase().padStart(4, '0')}`;
  const text = String.fromCodePoint(id);
  return /[\p{C}\p{Z}]/u.test(text) ? code : `${text} ${code}`;
}

// ---- The atlas ----

const atlas = JSON.parse($('atlas').textContent);
const pagesAreWhite = atlas.packed || atlas.pages[0].channels === 1;
const pairKey = (first, second) => first * 0x110000 + second;
const pairs = new Map();
const glyphs = new Map();

// A sheet is what glyphs are cut from: a page, or one channel of a packed page.
const sheets = atlas.pages.flatMap((page, index) =>
  (atlas.packed ? CHANNELS : [null]).map((channel) => ({ page, index, channel, boxes: [] })));

for (let at = 0; at < atlas.pairs.length; at += 3) {
  pairs.set(pairKey(atlas.pairs[at], atlas.pairs[at + 1]), atlas.pairs[at + 2]);
}
for (let at = 0; at < atlas.glyphs.length; at += 10) {
  const [id, x, y, width, height, xoffset, yoffset, xadvance, page, chnl] =
    atlas.glyphs.slice(at, at + 10);
  const sheet = atlas.packed
    ? sheets[page * 4 + CHANNELS.findIndex(({ bit }) => chnl & bit)]
    : sheets[page];
  const glyph = { id, x, y, width, height, xoffset, yoffset, xadvance, sheet };
  glyphs.set(id, glyph);
  if (width && height) sheet.boxes.push(glyph);
}
for (const frame of atlas.frames) {
  const sheet = sheets[frame.page];
  sheet.boxes.push({ ...frame, sheet });
}

// ---- Pixels ----

function canvasOf(pixels) {
  const canvas = element('canvas');
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  canvas.getContext('2d').putImageData(pixels, 0, 0);
  return canvas;
}

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Single values become the alpha of white. Colours become straight, as a canvas wants them.
function imageOfTexels({ page, channel }) {
  const { texels, channels } = page;
  const pixels = new ImageData(page.width, page.height);
  const { data } = pixels;
  if (channel || channels === 1) {
    data.fill(255);
    for (let to = 3, from = channel?.offset ?? 0; to < data.length; to += 4, from += channels) {
      data[to] = texels[from];
    }
    return canvasOf(pixels);
  }
  data.set(texels);
  for (let at = 0; atlas.premultiplied && at < data.length; at += 4) {
    for (let i = at; i < at + 3; i++) data[i] = (data[i] * 255) / data[at + 3];
  }
  return canvasOf(pixels);
}

async function load(sheet) {
  const { page } = sheet;
  const copy = $(`texels-${sheet.index}`);
  if (copy) {
    page.texels = await (page.inflating ??= inflate(copy.textContent));
    return imageOfTexels(sheet);
  }
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error('keep it in the same folder as this file'));
    image.src = encodeURIComponent(page.file);
  });
  return image;
}

let loading = 0;

// The sheet's picture, or nothing while it loads; both views are drawn again once it has.
function imageOf(sheet) {
  if (!sheet.asked) {
    sheet.asked = true;
    loading++;
    load(sheet)
      .then((image) => (sheet.image = image))
      .catch((error) => {
        $('failure').textContent = `Cannot load ${sheet.page.file}: ${error.message}.`;
        $('failure').hidden = false;
      })
      .finally(() => {
        loading--;
        redraw();
      });
  }
  return sheet.image;
}

// One channel at a point in texels, filtered bilinearly as a GPU does it.
function sample({ texels, width, height, channels }, x, y, offset) {
  const left = Math.floor(x - 0.5);
  const top = Math.floor(y - 0.5);
  const across = x - 0.5 - left;
  const down = y - 0.5 - top;
  const x0 = clamp(left, 0, width - 1) * channels + offset;
  const x1 = clamp(left + 1, 0, width - 1) * channels + offset;
  const y0 = clamp(top, 0, height - 1) * width * channels;
  const y1 = clamp(top + 1, 0, height - 1) * width * channels;
  const upper = texels[y0 + x0] * (1 - across) + texels[y0 + x1] * across;
  const lower = texels[y1 + x0] * (1 - across) + texels[y1 + x1] * across;
  return (upper * (1 - down) + lower * down) / 255;
}

function fieldAt({ page, channel }, x, y) {
  if (atlas.mode === 'sdf') return sample(page, x, y, channel?.offset ?? page.channels - 1);
  const red = sample(page, x, y, 0);
  const green = sample(page, x, y, 1);
  return clamp(sample(page, x, y, 2), Math.min(red, green), Math.max(red, green));
}

const shaded = { scale: 0, pixels: 0, images: new Map() };

// A distance-field glyph as a shader would draw it, at a whole number of pixels a texel.
function shade(glyph, wanted) {
  if (shaded.scale !== wanted || shaded.pixels > MAX_CACHED_PIXELS) {
    Object.assign(shaded, { scale: wanted, pixels: 0, images: new Map() });
  }
  if (!shaded.images.has(glyph)) {
    const side = Math.max(glyph.width, glyph.height);
    const scale = clamp(Math.floor(MAX_SHADED_SIDE / side), 1, wanted);
    const pixels = new ImageData(glyph.width * scale, glyph.height * scale);
    pixels.data.fill(255);
    for (let y = 0, at = 3; y < pixels.height; y++) {
      const down = glyph.y + (y + 0.5) / scale;
      for (let x = 0; x < pixels.width; x++, at += 4) {
        const value = fieldAt(glyph.sheet, glyph.x + (x + 0.5) / scale, down);
        pixels.data[at] = 255 * ((value - 0.5) * atlas.range * scale + 0.5);
      }
    }
    shaded.images.set(glyph, canvasOf(pixels));
    shaded.pixels += pixels.width * pixels.height;
  }
  return shaded.images.get(glyph);
}

// ---- Views ----

// A scrolling window on a picture of any size. Boxes are {x, y, width, height} in texels.
class View {
  boxes = [];
  zoom = 1;
  hovered = null;

  constructor(id, { paint, describe, pick }) {
    this.frame = $(id);
    this.canvas = this.frame.querySelector('canvas');
    this.context = this.canvas.getContext('2d');
    this.paint = paint;
    this.frame.addEventListener('scroll', () => this.draw());
    this.canvas.addEventListener('pointermove', (event) => {
      this.hover(this.boxAt(event));
      showTip(this.hovered && describe(this.hovered), event);
    });
    this.canvas.addEventListener('pointerleave', () => {
      this.hover(null);
      showTip(null);
    });
    this.canvas.addEventListener('click', (event) => {
      const box = this.boxAt(event);
      if (box) pick?.(box);
    });
  }

  show(boxes, width, height, zoom) {
    Object.assign(this, { boxes, zoom, hovered: null });
    const { style } = this.canvas.parentElement;
    style.width = `${Math.ceil(width * zoom) + 2 * MARGIN}px`;
    style.height = `${Math.ceil(height * zoom) + 2 * MARGIN}px`;
    this.draw();
  }

  // The texel at a point of the canvas.
  locate(x, y) {
    return {
      x: (x + Math.round(this.frame.scrollLeft) - MARGIN) / this.zoom,
      y: (y + Math.round(this.frame.scrollTop) - MARGIN) / this.zoom,
    };
  }

  boxAt(event) {
    const { x, y } = this.locate(event.offsetX, event.offsetY);
    return this.boxes.findLast((box) =>
      x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
  }

  hover(box) {
    if (box === this.hovered) return;
    this.hovered = box;
    this.draw();
  }

  reveal(box) {
    this.frame.scrollTo(
      MARGIN + (box.x + box.width / 2) * this.zoom - this.frame.clientWidth / 2,
      MARGIN + (box.y + box.height / 2) * this.zoom - this.frame.clientHeight / 2);
    this.frame.scrollIntoView({ block: 'nearest' });
    this.hover(box);
  }

  outline({ x, y, width, height }, color, thickness = 1) {
    const line = thickness / this.zoom;
    Object.assign(this.context, { strokeStyle: color, lineWidth: line });
    this.context.strokeRect(x - line / 2, y - line / 2, width + line, height + line);
  }

  // White would vanish on the light background, where a game would tint it too.
  darkenOnLight() {
    if ($('background').value !== 'light') return;
    const { context, canvas } = this;
    context.save();
    context.resetTransform();
    Object.assign(context, { globalCompositeOperation: 'source-atop', fillStyle: COLORS.ink });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.restore();
  }

  draw() {
    const { canvas, context, frame } = this;
    // The canvas must not prop the frame open while the frame is measured.
    canvas.style.width = canvas.style.height = '0';
    const { clientWidth: width, clientHeight: height } = frame;
    const density = Math.max(1, Math.round(devicePixelRatio));
    Object.assign(canvas, { width: width * density, height: height * density });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });

    const from = this.locate(0, 0);
    const to = this.locate(width, height);
    const scale = this.zoom * density;
    context.setTransform(scale, 0, 0, scale, -from.x * scale, -from.y * scale);
    context.imageSmoothingEnabled = scale < 1;
    context.imageSmoothingQuality = 'high';
    const visible = this.boxes.filter((box) =>
      box.x <= to.x && box.x + box.width >= from.x &&
      box.y <= to.y && box.y + box.height >= from.y);
    this.paint(visible, scale);
    if (this.hovered) this.outline(this.hovered, COLORS.hover, 2);
    document.body.setAttribute('aria-busy', loading > 0);
  }
}

function showTip(content, event) {
  const tip = $('tip');
  tip.hidden = !content;
  if (!content) return;
  const { title, rows } = content;
  tip.replaceChildren(element('strong', title), element('dl', ...definitions(rows)));
  const place = (at, size, limit) => Math.max(0, at + 16 + size < limit ? at + 16 : at - 16 - size);
  tip.style.left = tip.style.top = '0';
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${place(event.clientX, offsetWidth, innerWidth)}px`;
  tip.style.top = `${place(event.clientY, offsetHeight, innerHeight)}px`;
}

const sheetName = ({ page, channel }) => (channel ? `${page.file}, ${channel.name}` : page.file);

// These take a glyph, or a frame, which has a name and no place in a line.
const titleOf = (box) => box.name ?? label(box.id);

function metricsOf(glyph) {
  return {
    Position: `${glyph.x}, ${glyph.y}`,
    Size: `${glyph.width} \u00d7 ${glyph.height}`,
    ...('id' in glyph &&
      { Offset: `${glyph.xoffset}, ${glyph.yoffset}`, Advance: glyph.xadvance }),
    Page: sheetName(glyph.sheet),
  };
}

// ---- The text ----

// A box for each character. A missing one shows glyph 0, or else has a mark and no glyph.
function layOut(text) {
  const lines = text.split('\n');
  const boxes = [];
  const mark = { width: Math.ceil(atlas.size * 0.6), height: Math.max(4, atlas.base) };
  let width = 0;
  lines.forEach((line, row) => {
    const top = row * atlas.lineHeight;
    let pen = 0;
    let previous = 0;
    for (const character of line) {
      const id = character.codePointAt(0);
      const glyph = glyphs.get(id) ?? glyphs.get(0);
      const kerning = ($('kerning').checked && pairs.get(pairKey(previous, id))) || 0;
      pen += kerning;
      boxes.push(glyph
        ? { id, glyph, kerning, top, x: pen + glyph.xoffset, y: top + glyph.yoffset,
            width: glyph.width, height: glyph.height }
        : { id, top, x: pen + 2, y: top, ...mark });
      pen += glyph ? glyph.xadvance : mark.width + 4;
      previous = id;
    }
    width = Math.max(width, pen);
  });
  return { boxes, width, height: lines.length * atlas.lineHeight };
}

function paintMark({ x, y, width, height }) {
  const { context } = textView;
  context.fillStyle = `${COLORS.missing}40`;
  context.fillRect(x, y, width, height);
  textView.outline({ x, y, width, height }, COLORS.missing);
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(x + width, y + height);
  context.moveTo(x + width, y);
  context.lineTo(x, y + height);
  context.stroke();
}

function paintText(boxes, scale) {
  const { context, canvas, zoom } = textView;
  for (const { glyph, x, y, width, height } of boxes) {
    const image = glyph && width && height && imageOf(glyph.sheet);
    if (!image) continue;
    if (atlas.mode === 'bitmap') {
      context.drawImage(image, glyph.x, glyph.y, width, height, x, y, width, height);
    } else {
      context.drawImage(shade(glyph, scale), x, y, width, height);
    }
  }
  if (pagesAreWhite || atlas.mode !== 'bitmap') textView.darkenOnLight();
  for (const box of boxes) if (!box.glyph) paintMark(box);
  if (!$('guides').checked) return;
  for (const box of boxes) if (box.glyph?.width) textView.outline(box, `${COLORS.guide}80`);
  context.fillStyle = COLORS.guide;
  for (const top of new Set(boxes.map((box) => box.top))) {
    context.fillRect(textView.locate(0, 0).x, top + atlas.base, canvas.width / scale, 1 / zoom);
  }
}

const textView = new View('text-view', {
  paint: paintText,
  describe: ({ id, glyph, kerning }) => ({
    title: label(id),
    rows: {
      ...(!glyphs.has(id) && { Missing: 'not in this atlas' }),
      ...(glyph && { ...metricsOf(glyph), Kerning: kerning }),
    },
  }),
  pick({ glyph }) {
    if (!glyph) return;
    $('page').value = sheets.indexOf(glyph.sheet);
    showPage();
    pageView.reveal(glyph);
  },
});

function listMissing(boxes) {
  const ids = [...new Set(boxes.map((box) => box.id))].filter((id) => !glyphs.has(id));
  const items = ids.slice(0, MAX_LISTED).map((id) => element('code', label(id)));
  if (ids.length) items.unshift(element('strong', `${count(ids.length)} missing:`));
  if (ids.length > MAX_LISTED) items.push(`and ${count(ids.length - MAX_LISTED)} more`);
  $('missing').replaceChildren(...items);
}

function showText() {
  const { boxes, width, height } = layOut($('text').value);
  $('extent').textContent = `${count(width)} \u00d7 ${count(height)} px`;
  $('zoom-shown').textContent = `${$('zoom').value}\u00d7`;
  listMissing(boxes);
  // Ink may reach past the lines on any side, as a shadow's does.
  const reach = (pick, edge, start) => boxes.reduce((most, box) => pick(most, edge(box)), start);
  const left = reach(Math.min, (box) => box.x, 0);
  const top = reach(Math.min, (box) => box.y, 0);
  for (const box of boxes) {
    Object.assign(box, { x: box.x - left, y: box.y - top, top: box.top - top });
  }
  textView.show(boxes, reach(Math.max, (box) => box.x + box.width, width - left),
    reach(Math.max, (box) => box.y + box.height, height - top), Number($('zoom').value));
}

// A sentence if the atlas can spell it, then characters from all over the rest of the atlas.
function firstText() {
  const sentence = 'Wavy fjords vex the quick, lazy nymph. 0123456789';
  const spelled = [...sentence].every((character) => glyphs.has(character.codePointAt(0)));
  const others = [...glyphs.values()].filter(({ id, width }) => width && (!spelled || id > 0x7e));
  const step = Math.ceil(others.length / 28);
  const spread = others.filter((_, i) => i % step === 0).map(({ id }) => String.fromCodePoint(id));
  return [spelled && sentence, spread.join('')].filter(Boolean).join('\n');
}

// ---- The pages ----

const shownSheet = () => sheets[$('page').value];

const pageView = new View('page-view', {
  paint(boxes) {
    const { page } = shownSheet();
    const image = imageOf(shownSheet());
    if (image) pageView.context.drawImage(image, 0, 0);
    if (pagesAreWhite) pageView.darkenOnLight();
    pageView.outline({ x: 0, y: 0, width: page.width, height: page.height }, '#8888');
    if ($('boxes').checked) for (const box of boxes) pageView.outline(box, `${COLORS.guide}80`);
  },
  describe({ x, y, sheet }) {
    const [first, ...rest] = sheet.boxes.filter((box) => box.x === x && box.y === y);
    const rows = metricsOf(first);
    if (rest.length) rows['Shared with'] = rest.slice(0, 8).map(titleOf).join(', ');
    return { title: titleOf(first), rows };
  },
});

function showPage() {
  const { page, boxes } = shownSheet();
  // The width that the page may take leaves room for a scroll bar.
  const fit = (pageView.frame.offsetWidth - 2 * MARGIN - 20) / page.width;
  const chosen = $('page-zoom').value;
  const zoom = chosen !== 'fit' ? Number(chosen) : fit < 1 ? fit : Math.min(Math.floor(fit), 2);
  pageView.show(boxes, page.width, page.height, zoom);
}

// ---- Starting ----

function redraw() {
  document.body.dataset.background = $('background').value;
  textView.draw();
  pageView.draw();
}

document.title = `${atlas.name} \u2013 atlas preview`;
$('name').textContent = atlas.name;
$('face').textContent = atlas.face;
$('facts').append(...definitions({
  Size: `${atlas.size} px`,
  'Line height': atlas.lineHeight,
  Base: atlas.base,
  Mode: atlas.mode === 'bitmap' ? atlas.mode : `${atlas.mode}, range ${atlas.range}`,
  Glyphs: count(glyphs.size),
  'Kerning pairs': count(pairs.size),
  Pages: atlas.pages.length,
  'Page size': `${atlas.pages[0].width} \u00d7 ${atlas.pages[0].height}`,
}));
$('page').append(...sheets.map((sheet, index) => new Option(sheetName(sheet), index)));
$('text').value ||= firstText();

for (const [handler, ids] of [
  [showText, ['text', 'kerning', 'zoom']],
  [showPage, ['page', 'page-zoom']],
  [redraw, ['guides', 'background', 'boxes']],
]) {
  for (const id of ids) $(id).addEventListener('input', handler);
  handler();
}
addEventListener('resize', () => {
  showText();
  showPage();
});
