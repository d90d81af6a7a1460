"""The shaders of docs/styles.md, run in WebGL, against FreeType's rendering at 256 px."""

import base64
import json
import re

import numpy as np
import pytest

from support.fields import SIZE, ZOOM
from support.paths import NOTO_SANS, ROOT
from support.reference import render

PREAMBLE, *MAINS = re.findall(r"```glsl\n(.*?)```",
                              (ROOT / "docs/styles.md").read_text(encoding="utf-8"), re.DOTALL)

# Draws a texture, enlarged, and returns the RGBA bytes in base64 with the first row first.
DRAW = """(source, texels, width, height, zoom) => {
    const gl = new OffscreenCanvas(width * zoom, height * zoom).getContext("webgl2");
    const corners = `#version 300 es
        out vec2 uv;
        void main() {
            uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
            gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
        }`;
    const program = gl.createProgram();
    for (const [kind, text] of [[gl.VERTEX_SHADER, corners], [gl.FRAGMENT_SHADER, source]]) {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw gl.getShaderInfoLog(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform1f(gl.getUniformLocation(program, "range"), 4);
    gl.uniform4f(gl.getUniformLocation(program, "color"), 1, 1, 1, 1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE,
                  new Uint8Array(texels));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const bytes = new Uint8Array(4 * width * zoom * height * zoom);
    gl.readPixels(0, 0, width * zoom, height * zoom, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}"""


@pytest.mark.parametrize("mode, main, most_wrong",
                         zip(("sdf", "msdf", "mtsdf"), MAINS, (0.02, 0.005, 0.005), strict=True),
                         ids=("sdf", "msdf", "mtsdf"))
def test_a_shader_draws_the_glyph_eight_times_as_large(kiln, tab, mode, main, most_wrong):
    atlas = kiln.bake(size=SIZE, chars=[{"text": "R"}], mode=mode, padding=1)
    c = atlas.char("R")
    arguments = [PREAMBLE + main, atlas.texels("R").ravel().tolist(), c.width, c.height, ZOOM]
    answer = base64.b64decode(tab.evaluate(f"({DRAW})(...{json.dumps(arguments)})"))
    drawn = np.frombuffer(answer, np.uint8).reshape(c.height * ZOOM, c.width * ZOOM, 4) / 255

    large = render(NOTO_SANS, "R", SIZE * ZOOM, hinting="none")
    truth = np.zeros(drawn.shape[:2])
    top, left = (atlas.common["base"] - c.yoffset) * ZOOM - large.top, large.left - c.xoffset * ZOOM
    height, width = large.coverage.shape
    truth[top:top + height, left:left + width] = large.coverage / 255
    assert abs(drawn[:, :, 0] * drawn[:, :, 3] - truth).sum() < most_wrong * truth.sum()

    first_column = np.flatnonzero((drawn[:, :, 3] > 0.5).any(axis=0))[0]
    assert abs(left - first_column - (1.5 * ZOOM if mode == "mtsdf" else 0)) <= 1
