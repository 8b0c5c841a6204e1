import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * - `wide`: the board as high as the panel, and all else in a column beside it.
 * - `tall`: as that, but the board is held back by the width, so the review has room under it.
 * - `stacked`: the board on top, and two columns under it. Half of an ordinary window is so.
 * - `narrow`: one column.
 */
export type Layout = 'wide' | 'tall' | 'stacked' | 'narrow';

/** As in layout.css: what the side column and the margins take at least, and what is stacked under a board. */
const BESIDE = 360;
const BELOW = 320;

function layoutOfWindow(): Layout {
  const [width, height] = [innerWidth, innerHeight];
  const board = width - BESIDE;
  if (board >= 300 && height >= 380 && board >= 0.92 * (height - BELOW)) return height - board >= 230 ? 'tall' : 'wide';
  return width >= 480 && height >= 560 ? 'stacked' : 'narrow';
}

/** An exercise or a set-up has one panel, and so no use for two columns under the board. */
export function useLayout(hasPanels: boolean): Layout {
  const [layout, setLayout] = useState(layoutOfWindow);
  useLayoutEffect(() => {
    // A hidden panel has no size, and should come back as it was.
    const update = () => innerWidth > 0 && setLayout(layoutOfWindow());
    addEventListener('resize', update);
    return () => removeEventListener('resize', update);
  }, []);
  return layout === 'stacked' && !hasPanels ? 'narrow' : layout;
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
