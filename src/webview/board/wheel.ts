import { send } from '../host';

/** A touchpad sends many small turns where a wheel sends one of about this size. */
const PIXELS_PER_STEP = 50;

let turned = 0;

/** The wheel steps through the game, unless the page needs it to scroll. */
export function stepByWheel(event: WheelEvent): void {
  const { scrollHeight, clientHeight } = document.documentElement;
  if (scrollHeight > clientHeight || event.ctrlKey) return;
  turned += event.deltaY;
  if (Math.abs(turned) < PIXELS_PER_STEP) return;
  send({ type: 'step', direction: turned > 0 ? 'forward' : 'back' });
  turned = 0;
}
