import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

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
