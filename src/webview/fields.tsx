import { useLayoutEffect, useState } from 'preact/hooks';
import { IconButton } from './controls/icon';
import { send, useAnswer } from './host';

const leave = () => (document.activeElement as HTMLElement | null)?.blur();

/** A FEN, an EPD line, a link or a UCI line, as against a part of one. */
const WHOLE_POSITION = /(\/|%2F).*(\/|%2F)|startpos/i;

/** The FEN of the position, which takes a pasted one, and a field for typing moves. */
export function Fields({ positionId, fen: shown }: { positionId: number; fen: string }) {
  const [fen, setFen] = useState<string>();
  const [move, setMove] = useState('');
  const [fenError, clearFenError] = useAnswer('fen', () => setFen(undefined));
  const [moveError, clearMoveError] = useAnswer('move');
  const error = fenError ?? moveError;

  function reset() {
    setFen(undefined);
    clearFenError();
    clearMoveError();
  }
  useLayoutEffect(reset, [positionId, shown]);

  function load(text: string) {
    setFen(text);
    send({ type: 'load', text });
  }

  function onFenPaste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text') ?? '';
    if (!WHOLE_POSITION.test(text)) return;
    event.preventDefault();
    load(text.trim().replace(/\s+/g, ' '));
  }

  function onFenInput(event: InputEvent) {
    const { value } = event.currentTarget as HTMLInputElement;
    clearFenError();
    if (event.inputType === 'insertFromPaste') load(value);
    else setFen(value);
  }

  function onMoveKey(event: KeyboardEvent) {
    const field = event.currentTarget as HTMLInputElement;
    if (event.key !== 'Enter' || !field.value.trim()) return;
    // Cleared at once, so that the next move can be typed before the host answers. An error quotes the text.
    send({ type: 'type-move', text: field.value });
    field.value = '';
    setMove('');
  }

  function onEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    reset();
    setMove('');
    leave();
  }

  return (
    <section class="fields" aria-label="Position" onKeyDown={onEscape}>
      <div class="field">
        <label for="fen">FEN</label>
        <input
          id="fen"
          type="text"
          spellcheck={false}
          autocomplete="off"
          aria-invalid={fenError !== undefined}
          value={fen ?? shown}
          onFocus={(event) => event.currentTarget.select()}
          onPaste={onFenPaste}
          onInput={onFenInput}
          onKeyDown={(event) => event.key === 'Enter' && load(event.currentTarget.value)}
        />
        <IconButton icon="copy" label="Copy the position" onClick={() => send({ type: 'copy-fen' })} />
      </div>
      <div class="field">
        <label for="move">Move</label>
        <input
          id="move"
          type="text"
          spellcheck={false}
          autocomplete="off"
          placeholder="e4"
          title="Type a move, such as Nf3 or g1f3 (M)"
          aria-invalid={moveError !== undefined}
          value={move}
          onInput={(event) => {
            setMove(event.currentTarget.value);
            clearMoveError();
          }}
          onKeyDown={onMoveKey}
        />
      </div>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </section>
  );
}
