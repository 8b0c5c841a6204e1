export { type CoreMemory, createCoreMemory, SearchThread as SearchCore, stopFlag } from './search-thread';
