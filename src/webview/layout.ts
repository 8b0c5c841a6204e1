import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * - `wide`: the board and the review on the left, and the engine and the tabs on the right.
 * - `beside`: the moves beside the board, and the tabs and the engine under both. Half of an ordinary window is so.
 * - `narrow`: one column.
 */
export type Layout = 'wide' | 'beside' | 'narrow';

function layoutOfWindow(): Layout {
  const [width, height] = [innerWidth, innerHeight];
  if (width >= 680 && width >= 0.95 * height && height >= 380) return 'wide';
  return width >= 450 && height >= 560 ? 'beside' : 'narrow';
}

/** With no list of moves to stand beside the board, the board has that room. */
export function useLayout(hasMoves: boolean): Layout {
  const [layout, setLayout] = useState(layoutOfWindow);
  useLayoutEffect(() => {
    // A hidden panel has no size, and should come back as it was.
    const update = () => innerWidth > 0 && setLayout(layoutOfWindow());
    addEventListener('resize', update);
    return () => removeEventListener('resize', update);
  }, []);
  return layout === 'beside' && !hasMoves ? 'narrow' : layout;
}

/** Unlike `scrollIntoView`, this scrolls only the list, never the page. With no item it goes to the top. */
export function centreInList(list: Element, item: Element | null | undefined): void {
  if (!item) {
    list.scrollTop = 0;
    return;
  }
  const outer = list.getBoundingClientRect();
  const inner = item.getBoundingClientRect();
  const margin = outer.height / 5;
  if (inner.top >= outer.top + margin && inner.bottom <= outer.bottom - margin) return;
  list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/** Keeps the item that matches `selector` in sight, whenever `changes` do or the list is resized. */
export function useItemInSight(list: RefObject<HTMLElement>, selector: string, changes: readonly unknown[]): void {
  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return;
    // An observer also reports once at the start, before the paint.
    const observer = new ResizeObserver(() => centreInList(element, element.querySelector(selector)));
    observer.observe(element);
    return () => observer.disconnect();
  }, changes);
}
