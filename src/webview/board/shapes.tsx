import type { Brush, FromTo, GlyphView, Orientation, SquareName } from '../../board/protocol';
import { cornerOf } from './geometry';

export interface Mark extends FromTo {
  readonly brush: Brush | 'best' | 'alternative' | 'threat';
  /** Of an arrow's shaft, in squares. */
  readonly width?: number;
  /** Whether it shows the point of a reason. */
  readonly isPoint?: boolean;
}

const USUAL_WIDTH = 0.16;

function Shape({ mark, orientation }: { mark: Mark; orientation: Orientation }) {
  const from = cornerOf(mark.from, orientation);
  const to = cornerOf(mark.to, orientation);
  const look = mark.isPoint ? `${mark.brush} point` : mark.brush;
  if (mark.from === mark.to) {
    return <circle class={`ring ${look}`} data-at={mark.to} cx={to.x + 0.5} cy={to.y + 0.5} r="0.455" />;
  }
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.08;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shaft = (mark.width ?? USUAL_WIDTH) / 2;
  const head = 0.1 + shaft * 1.8;
  const neck = tip - head * 1.6;
  return (
    <path
      class={`arrow ${look}`}
      data-at={mark.from + mark.to}
      transform={`translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`}
      d={`M0.28 ${shaft}a${shaft} ${shaft} 0 0 1 0 ${-2 * shaft}H${neck}V${-head}L${tip} 0L${neck} ${head}V${shaft}z`}
    />
  );
}

export function Shapes({ marks, orientation }: { marks: readonly Mark[]; orientation: Orientation }) {
  return (
    <svg class="layer shapes" viewBox="0 0 8 8" aria-hidden="true">
      {marks.map((mark, index) => (
        <Shape key={index} mark={mark} orientation={orientation} />
      ))}
    </svg>
  );
}

interface BadgeProps {
  glyph: GlyphView;
  /** The author's glyph is hollow, and the review's is filled. */
  written: boolean;
  square: SquareName;
  orientation: Orientation;
}

/** The move's glyph, on the corner of the square where it landed and never off the board. */
export function Badge({ glyph, written, square, orientation }: BadgeProps) {
  const { x, y } = cornerOf(square, orientation);
  const style = { '--x': Math.min(x + 0.92, 7.76), '--y': Math.max(y + 0.08, 0.24) };
  return (
    <i
      class={`badge ${glyph.tone} ${written ? 'hollow' : ''}`}
      style={style}
      data-text={glyph.symbol}
      aria-hidden="true"
    />
  );
}
