import { Chessboard, type MoveInputEvent } from 'cm-chessboard';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Diagram, FromTo, Orientation, SquareName } from '../../board/protocol';

const ANIMATION_MS = 130;

interface Props {
  /** Each new object is drawn again, which takes back a move that the host did not play. */
  diagram: Diagram;
  orientation: Orientation;
  canLift: (square: SquareName) => boolean;
  onSelect: (square: SquareName | undefined) => void;
  /** Returns whether the piece may stay where it was put. */
  onMove: (step: FromTo) => boolean;
}

function wantsMotion(): boolean {
  return !document.body.classList.contains('vscode-reduce-motion') && !matchMedia('(prefers-reduced-motion)').matches;
}

/** The layer that cm-chessboard draws: pieces that slide, and that can be dragged or clicked. */
export function PieceLayer(props: Props) {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Chessboard | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!element.current) return;
    const created = new Chessboard(element.current, {
      position: latest.current.diagram.placement,
      orientation: props.orientation === 'white' ? 'w' : 'b',
      style: { showCoordinates: false, animationDuration: ANIMATION_MS },
    });
    created.enableMoveInput((event) => handleInput(event, latest.current));
    board.current = created;
    return () => created.destroy();
  }, [props.orientation]);

  useLayoutEffect(() => {
    // A piece in the hand belongs to the position that is going away.
    if (element.current?.dataset.holding) board.current?.cancelMoveInput();
    void board.current?.setPosition(props.diagram.placement, wantsMotion());
  }, [props.diagram]);

  function handleInput({ type, squareFrom: from, squareTo: to }: MoveInputEvent, { canLift, onSelect, onMove }: Props) {
    if (type === 'movingOverSquare' || type === 'moveInputFinished') return true;
    const lifted = type === 'moveInputStarted' && canLift(from);
    if (element.current) element.current.dataset.holding = lifted ? from : '';
    onSelect(lifted ? from : undefined);
    return type === 'validateMoveInput' ? onMove({ from, to }) : lifted;
  }

  // The press that opens the promotion dialog must not then take the focus from it.
  return <div class="layer pieces" ref={element} aria-hidden="true" onMouseDown={(event) => event.preventDefault()} />;
}
