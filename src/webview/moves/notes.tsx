import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Notes } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { send, useAnswer } from '../host';

type Glyph = readonly [nag: number, symbol: string, meaning: string];

const MOVE_GLYPHS: readonly Glyph[] = [
  [3, '!!', 'Brilliant move'],
  [1, '!', 'Good move'],
  [5, '!?', 'Interesting move'],
  [6, '?!', 'Dubious move'],
  [2, '?', 'Mistake'],
  [4, '??', 'Blunder'],
  [7, '□', 'Only move'],
];
const POSITION_GLYPHS: readonly Glyph[] = [
  [18, '+−', 'White is winning'],
  [16, '±', 'White is better'],
  [14, '+=', 'White is slightly better'],
  [10, '=', 'Equal position'],
  [13, '∞', 'Unclear position'],
  [15, '=+', 'Black is slightly better'],
  [17, '∓', 'Black is better'],
  [19, '−+', 'Black is winning'],
];

interface Props {
  notes: Notes;
  positionId: number;
  onClose: () => void;
}

/** The glyphs and the comment of the move on the board. The host keeps each draft with its move until it is saved. */
export function NotesEditor({ notes, positionId, onClose }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  // The host's copy of the draft lags behind the keys.
  const [typed, setTyped] = useState<{ positionId: number; text: string }>();
  const [error, clearError] = useAnswer('comment', onClose);
  const text = typed?.positionId === positionId ? typed.text : (notes.draft ?? notes.comment);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(text.length, text.length);
    field.current?.form?.scrollIntoView({ block: 'nearest' });
  }, []);
  useLayoutEffect(clearError, [positionId]);

  function change(draft: string | undefined) {
    setTyped(draft === undefined ? undefined : { positionId, text: draft });
    send({ type: 'draft', positionId, text: draft });
    clearError();
  }

  function save(event: Event) {
    event.preventDefault();
    send({ type: 'comment', positionId, text });
  }

  // Wherever the focus is, so that the key does not discard the explored line instead.
  useLayoutEffect(() => {
    function closeOnEscape(event: KeyboardEvent) {
      if (event.key !== 'Escape' || (event.target as Element).closest('input, [role="menu"], [role="dialog"]')) return;
      event.preventDefault();
      onClose();
    }
    document.addEventListener('keydown', closeOnEscape, true);
    return () => document.removeEventListener('keydown', closeOnEscape, true);
  }, []);

  function toggleGlyph(event: MouseEvent, nag: number) {
    send({ type: 'glyph', positionId, nag });
    // After a click the next keys are for the comment. With the keys alone, they may be for the next glyph.
    if (event.detail > 0) field.current?.focus({ preventScroll: true });
  }

  return (
    <form class="notes" aria-label="Comment and glyphs" onSubmit={save}>
      <header>
        <span>{notes.move}</span>
        {text !== notes.comment && (
          <button type="button" class="link" title="Discard the draft" onClick={() => change(undefined)}>
            Discard
          </button>
        )}
        <button
          type="submit"
          class="button"
          aria-label="Save comment"
          title="Enter saves. Shift+Enter breaks the line."
        >
          {notes.isInText ? 'Save' : 'Save in PGN'}
        </button>
        <IconButton icon="close" label="Close, and keep the draft" shortcut="Esc" onClick={onClose} />
      </header>
      <textarea
        ref={field}
        rows={3}
        aria-label="Comment"
        aria-invalid={error !== undefined}
        placeholder="Comment"
        value={text}
        onInput={(event) => change(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && save(event)}
      />
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      <div class="glyphs">
        {[MOVE_GLYPHS, POSITION_GLYPHS].map((group, index) => (
          <div key={index}>
            {group.map(([nag, symbol, meaning]) => (
              <button
                key={nag}
                type="button"
                title={meaning}
                aria-label={meaning}
                disabled={!notes.nags}
                aria-pressed={notes.nags?.includes(nag) ?? false}
                onClick={(event) => toggleGlyph(event, nag)}
              >
                {symbol}
              </button>
            ))}
          </div>
        ))}
      </div>
    </form>
  );
}
