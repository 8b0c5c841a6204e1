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
