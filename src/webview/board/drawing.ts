import { useState } from 'preact/hooks';
import type { Brush, Orientation, Shape } from '../../board/protocol';
import { squareUnder } from './geometry';

/** Lichess's keys: Shift or Ctrl for red, Alt for blue, both for yellow. */
function brushOf(event: PointerEvent): Brush {
  const red = event.button === 2 && (event.shiftKey || event.ctrlKey);
  const blue = event.altKey || event.metaKey;
  if (red) return blue ? 'yellow' : 'red';
  return blue ? 'blue' : 'green';
}

/** Drawing with the right button, or with Shift and the left one. Gives the unfinished shape and the handlers. */
export function useDrawing(orientation: Orientation, onDraw: (shape: Shape) => void) {
  const [shape, setShape] = useState<Shape>();
  const under = (event: PointerEvent) => squareUnder(event, event.currentTarget as Element, orientation);
  const handlers = {
    onPointerDown(event: PointerEvent) {
      const from = under(event);
      if (!from || !(event.button === 2 || event.shiftKey)) return;
      // Without the mouse events that would follow, cm-chessboard leaves the piece alone.
      event.preventDefault();
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      setShape({ from, to: from, brush: brushOf(event) });
    },
    onPointerMove(event: PointerEvent) {
      const to = under(event);
      if (shape && to && to !== shape.to) setShape({ ...shape, to });
    },
    onPointerUp(event: PointerEvent) {
      const to = under(event);
      if (shape && to) onDraw({ ...shape, to });
      setShape(undefined);
    },
    onPointerCancel: () => setShape(undefined),
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
  };
  return { shape, handlers };
}
