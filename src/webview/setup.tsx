import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Diagram, FromTo, Orientation, SetupChange, SetupView } from '../board/protocol';
import type { Color, Role } from '../chess/piece';
import { squareUnder } from './board/geometry';
import { PieceLayer } from './board/pieces';
import { Squares } from './board/squares';
import { IconButton, letterOf, PieceIcon } from './controls/icon';
import { send, useAnswer } from './host';
import { useLayout } from './layout';

const change = (change: SetupChange): void => send({ type: 'change-setup', change });

const ROLES: readonly Role[] = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'];

/** `move`, the FEN letter of the piece to put down, or `-` to remove pieces. */
type Tool = string;

function Palette({ color, tool, onPick }: { color: Color; tool: Tool; onPick: (tool: Tool) => void }) {
  return (
    <div class="palette">
      {ROLES.map((role) => {
        const letter = color === 'white' ? letterOf(role).toUpperCase() : letterOf(role);
        return (
          <button
            key={role}
            type="button"
            aria-label={`${color} ${role}`}
            aria-pressed={tool === letter}
            onClick={() => onPick(letter)}
          >
            <PieceIcon color={color} piece={role} />
          </button>
        );
      })}
      {color === 'white' ? (
        <IconButton icon="move" label="Move pieces" pressed={tool === 'move'} onClick={() => onPick('move')} />
      ) : (
        <IconButton icon="trash" label="Remove pieces" pressed={tool === '-'} onClick={() => onPick('-')} />
      )}
    </div>
  );
}

function SetupBoard({ diagram, tool, orientation }: { diagram: Diagram; tool: Tool; orientation: Orientation }) {
  const [selected, setSelected] = useState<string>();

  function onPointerDown(event: PointerEvent) {
    const square = squareUnder(event, event.currentTarget as Element, orientation);
    if (!square || (tool === 'move' && event.button !== 2)) return;
    change({ kind: 'toggle', square, letter: event.button === 2 ? '-' : tool });
  }

  function onMove({ from, to }: FromTo): boolean {
    change({ kind: 'move', from, to });
    return true;
  }

  return (
    <section class="stage" aria-label="Board">
      <div class="chessboard" onPointerDown={onPointerDown}>
        <Squares diagram={diagram} orientation={orientation} selected={selected} destinations={[]} />
        <PieceLayer
          diagram={diagram}
          orientation={orientation}
          canLift={() => tool === 'move'}
          onSelect={setSelected}
          onMove={onMove}
        />
      </div>
    </section>
  );
}

function Rights({ setup }: { setup: SetupView }) {
  return (
    <fieldset>
      <legend class="muted">Castling</legend>
      {setup.castlings.map(({ letter, name, isPossible, isAllowed }) => (
        <label key={letter}>
          <input
            type="checkbox"
            disabled={!isPossible}
            checked={isAllowed}
            onChange={({ currentTarget }) => change({ kind: 'castling', letter, isAllowed: currentTarget.checked })}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

function Turn({ setup: { turn, fullmoves, enPassant, passed } }: { setup: SetupView }) {
  return (
    <footer>
      <select
        aria-label="Side to move"
        value={turn}
        onChange={(event) => change({ kind: 'turn', turn: event.currentTarget.value as Color })}
      >
        <option value="white">White to move</option>
        <option value="black">Black to move</option>
      </select>
      <label class="field move-number">
        <span>Move</span>
        <input
          type="number"
          min={1}
          aria-label="Move number"
          value={fullmoves}
          onChange={(event) => change({ kind: 'number', fullmoves: Number(event.currentTarget.value) })}
        />
      </label>
      {passed.length > 0 && (
        <select
          aria-label="En passant"
          value={enPassant}
          onChange={(event) => change({ kind: 'en-passant', square: event.currentTarget.value })}
        >
          <option value="-">No en passant</option>
          {passed.map((square) => (
            <option key={square} value={square}>{`En passant on ${square}`}</option>
          ))}
        </select>
      )}
    </footer>
  );
}

const cancel = () => send({ type: 'cancel-setup' });

export function Setup({ setup, orientation }: { setup: SetupView; orientation: Orientation }) {
  const [tool, setTool] = useState<Tool>('move');
  const [typingError, clearTypingError] = useAnswer('pieces');
  const [refusal, clearRefusal] = useAnswer('setup');
  const layout = useLayout(false);
  const typed = useRef<HTMLInputElement>(null);
  const sent = useRef('');
  useLayoutEffect(() => typed.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(clearRefusal, [setup.fen]);
  useLayoutEffect(() => {
    if (typingError && typed.current) typed.current.value ||= sent.current;
  }, [typingError]);

  /** The field is cleared at once, for the next pieces. What the host cannot read comes back to be mended. */
  function enter(type: 'type-setup' | 'finish-setup') {
    if (!typed.current) return;
    sent.current = typed.current.value;
    typed.current.value = '';
    clearTypingError();
    send({ type, text: sent.current });
  }

  return (
    <main class={`app setting-up ${layout}`} tabIndex={-1} onKeyDown={(event) => event.key === 'Escape' && cancel()}>
      <SetupBoard diagram={setup.diagram} tool={tool} orientation={orientation} />
      <section class="setup card" aria-label="Set up a position">
        <h1>Set up a position</h1>
        <Palette color="white" tool={tool} onPick={setTool} />
        <Palette color="black" tool={tool} onPick={setTool} />
        <div class="field">
          <label for="place">Place</label>
          <input
            id="place"
            ref={typed}
            type="text"
            placeholder="Ke1 pe7 -d4"
            spellcheck={false}
            onKeyDown={(event) => event.key === 'Enter' && enter('type-setup')}
          />
        </div>
        <footer>
          <button type="button" class="link" onClick={() => change({ kind: 'start' })}>
            Start position
          </button>
          <button type="button" class="link" onClick={() => change({ kind: 'clear' })}>
            Clear the board
          </button>
        </footer>
        <Turn setup={setup} />
        <Rights setup={setup} />
        <output class="muted" aria-label="Resulting position">
          {setup.fen}
        </output>
        {(typingError ?? refusal) && (
          <p class="error" role="alert">
            {typingError ?? refusal}
          </p>
        )}
        <footer>
          <button type="button" class="button" onClick={() => enter('finish-setup')}>
            Analyse
          </button>
          <button type="button" class="button secondary" onClick={cancel}>
            Cancel
          </button>
        </footer>
      </section>
    </main>
  );
}
