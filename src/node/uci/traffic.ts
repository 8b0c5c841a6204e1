// Every line that passes between Plyline and another engine, for whoever wants to log it.

import { channel } from 'node:diagnostics_channel';

/** Its name is public: programs that use the library subscribe to it. */
const traffic = channel('plyline:uci');

/** To the engine, from it, and from its standard error. */
type Direction = '>' | '<' | '!';

export function publishTraffic(pid: number | undefined, direction: Direction, text: string): void {
  if (!traffic.hasSubscribers) return;
  for (const line of text.split(/[\r\n]/)) if (line) traffic.publish(`${pid} ${direction} ${line}`);
}

/** Returns the way to stop listening. */
export function onTraffic(listener: (line: string) => void): () => void {
  const onMessage = (line: unknown): void => listener(String(line));
  traffic.subscribe(onMessage);
  return () => void traffic.unsubscribe(onMessage);
}
