// The config as text, with the command's problems marked at their places.
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Problem } from '../baking/problems.js';
import { difference } from '../config/yaml_text.js';

const fromOutside = Annotation.define<boolean>();

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--key)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.comment, tags.punctuation], color: 'var(--faint)' },
]);

/** It has no undo of its own: the studio has one for the text, the controls and the files. */
export class Editor {
  readonly #view: EditorView;
  #problems: Problem[] = [];

  constructor(parent: HTMLElement, text: string, onEdit: (text: string) => void) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        yaml(),
        syntaxHighlighting(colors),
        keymap.of(defaultKeymap),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'The config, as YAML' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((it) => it.annotation(fromOutside)))
            onEdit(state.doc.toString());
        }),
      ],
    });
  }

  show(text: string, problems: Problem[]) {
    const view = this.#view;
    const before = view.state.doc.toString();
    if (text !== before) {
      const changes = difference(before, text);
      view.dispatch({
        changes,
        annotations: fromOutside.of(true),
        effects: EditorView.scrollIntoView(changes.from),
      });
    }
    // New marks would end a composition that an input method has begun.
    if (problems === this.#problems || view.composing) return;
    this.#problems = problems;
    view.dispatch(
      setDiagnostics(
        view.state,
        problems.flatMap(({ place, severity, message }) => {
          if (!place || severity === 'note') return [];
          const from = Math.min(place.offset, text.length);
          return {
            from,
            to: from + (/^[^\s,\]}]*/.exec(text.slice(from))?.[0].length ?? 0),
            severity,
            message,
          };
        }),
      ),
    );
  }

  goTo(offset: number) {
    const view = this.#view;
    view.dispatch({
      selection: { anchor: Math.min(offset, view.state.doc.length) },
      scrollIntoView: true,
    });
    view.focus();
  }
}
