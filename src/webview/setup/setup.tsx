import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { FromTo, Orientation } from '../../board/protocol';
import type { Color, Role } from '../../chess/piece';
import { makePlacement, type Placement, squareUnder, withPiece } from '../board/geometry';
import { PieceLayer } from '../board/pieces';
import { Squares } from '../board/squares';
import { IconButton, PieceIcon } from '../controls/icon';
import { send, useAnswer } from '../host';
import { useLayout } from '../layout';
import {
  CASTLINGS,
  canCastle,
  enPassantSquares,
  hasRight,
  makeSetup,
  parseSetup,
  placeTyped,
  type SetupPosition,
  withRight,
} from './position';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq';
const LETTERS: Readonly<Record<Role, string>> = {
  king: 'k',
  queen: 'q',
  rook: 'r',
  bishop: 'b',
  knight: 'n',
  pawn: 'p',
};
const CASTLING_NAMES = { K: 'White O-O', Q: 'White O-O-O', k: 'Black O-O', q: 'Black O-O-O' };

/** `move`, `remove`, or the FEN letter of the piece to put down. */
type Tool = string;

function Palette({ color, tool, onPick }: { color: Color; tool: Tool; onPick: (tool: Tool) => void }) {
  return (
    <div class="palette">
      {(Object.keys(LETTERS) as Role[]).map((role) => {
        const letter = color === 'white' ? LETTERS[role].toUpperCase() : LETTERS[role];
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
        <IconButton icon="trash" label="Remove pieces" pressed={tool === 'remove'} onClick={() => onPick('remove')} />
      )}
    </div>
  );
}

interface BoardProps {
  pieces: Placement;
  tool: Tool;
  orientation: Orientation;
  onChange: (pieces: Placement) => void;
}

function SetupBoard({ pieces, tool, orientation, onChange }: BoardProps) {
  const [selected, setSelected] = useState<string>();
  const diagram = useMemo(() => ({ placement: makePlacement(pieces) }), [pieces]);

  function onPointerDown(event: PointerEvent) {
    const square = squareUnder(event, event.currentTarget as Element, orientation);
    if (!square || (tool === 'move' && event.button !== 2)) return;
    const removing = tool === 'remove' || event.button === 2 || pieces.get(square) === tool;
    onChange(withPiece(pieces, square, removing ? undefined : tool));
  }

  function onMove({ from, to }: FromTo): boolean {
    onChange(withPiece(withPiece(pieces, from, undefined), to, pieces.get(from)));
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

interface FieldProps {
  position: SetupPosition;
  onChange: (position: SetupPosition) => void;
}

function Rights({ position, onChange }: FieldProps) {
  return (
    <fieldset>
      <legend class="muted">Castling</legend>
      {CASTLINGS.map((castling) => (
        <label key={castling}>
          <input
            type="checkbox"
            disabled={!canCastle(position.pieces, castling)}
            checked={hasRight(position, castling)}
            onChange={({ currentTarget }) => onChange(withRight(position, castling, currentTarget.checked))}
          />
          {CASTLING_NAMES[castling]}
        </label>
      ))}
    </fieldset>
  );
}

function Turn({ position, onChange }: FieldProps) {
  const passed = enPassantSquares(position);
  return (
    <footer>
      <select
        aria-label="Side to move"
        value={position.turn}
        onChange={(event) => onChange({ ...position, turn: event.currentTarget.value as Color })}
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
          value={position.fullmoves}
          onInput={(event) => onChange({ ...position, fullmoves: event.currentTarget.value })}
        />
      </label>
      {passed.length > 0 && (
        <select
          aria-label="En passant"
          value={passed.find((square) => square === position.enPassant) ?? '-'}
          onChange={(event) => onChange({ ...position, enPassant: event.currentTarget.value })}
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

export function Setup({ fen, orientation, onClose }: { fen: string; orientation: Orientation; onClose: () => void }) {
  const [position, setPosition] = useState(() => parseSetup(fen));
  const [tool, setTool] = useState<Tool>('move');
  const [typingError, setTypingError] = useState<string>();
  const [refusal, clearRefusal] = useAnswer('setup', onClose);
  const layout = useLayout(false);
  const typed = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => typed.current?.focus({ preventScroll: true }), []);

  function change(next: SetupPosition) {
    setPosition(next);
    setTypingError(undefined);
    clearRefusal();
  }

  /** Puts the typed pieces on the board. Nothing if they cannot be read. */
  function enterTyped(): SetupPosition | undefined {
    const result = placeTyped(position.pieces, typed.current?.value ?? '');
    if ('error' in result) return void setTypingError(result.error);
    if (typed.current) typed.current.value = '';
    const next = { ...position, ...result };
    change(next);
    return next;
  }

  function analyse() {
    const entered = enterTyped();
    if (entered) send({ type: 'load', field: 'setup', text: makeSetup(entered) });
  }

  return (
    <main class={`app setting-up ${layout}`} onKeyDown={(event) => event.key === 'Escape' && onClose()}>
      <SetupBoard
        pieces={position.pieces}
        tool={tool}
        orientation={orientation}
        onChange={(pieces) => change({ ...position, pieces })}
      />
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
            onKeyDown={(event) => event.key === 'Enter' && enterTyped()}
          />
        </div>
        <footer>
          <button type="button" class="link" onClick={() => change(parseSetup(START))}>
            Start position
          </button>
          <button type="button" class="link" onClick={() => change(parseSetup(`8/8/8/8/8/8/8/8 ${position.turn[0]}`))}>
            Clear the board
          </button>
        </footer>
        <Turn position={position} onChange={change} />
        <Rights position={position} onChange={change} />
        <output class="muted" aria-label="Resulting position">
          {makeSetup(position)}
        </output>
        {(typingError ?? refusal) && (
          <p class="error" role="alert">
            {typingError ?? refusal}
          </p>
        )}
        <footer>
          <button type="button" class="button" onClick={analyse}>
            Analyse
          </button>
          <button type="button" class="button secondary" onClick={onClose}>
            Cancel
          </button>
        </footer>
      </section>
    </main>
  );
}
