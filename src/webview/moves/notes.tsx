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
  /** Absent while the board is off the game. */
  notes?: Notes;
  positionId: number;
  onClose: () => void;
}

/** The glyphs and the comment of the move on the board. A draft stays with its move while the board is elsewhere. */
export function NotesEditor({ notes, positionId, onClose }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [drafts, setDrafts] = useState<Readonly<Record<string, string>>>({});
  const [error, clearError] = useAnswer('comment', onClose);
  useLayoutEffect(() => field.current?.focus(), []);
  if (!notes) return null;
  const text = drafts[notes.key] ?? notes.comment;

  function save(event: Event) {
    event.preventDefault();
    send({ type: 'comment', positionId, text });
  }

  function closeOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onClose();
  }

  return (
    <form class="notes" aria-label="Comment and glyphs" onSubmit={save} onKeyDown={closeOnEscape}>
      <header>
        <span>{notes.move}</span>
        <button type="submit" class="button" title="Shortcut: Enter">
          Save comment
        </button>
        <IconButton icon="close" label="Close without saving the comment" shortcut="Esc" onClick={onClose} />
      </header>
      <textarea
        ref={field}
        rows={2}
        aria-label="Comment"
        aria-invalid={error !== undefined}
        placeholder="Comment"
        value={text}
        onInput={(event) => {
          setDrafts({ ...drafts, [notes.key]: event.currentTarget.value });
          clearError();
        }}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && save(event)}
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
                onClick={() => send({ type: 'glyph', positionId, nag })}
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
