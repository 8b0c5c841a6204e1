import { describe, expect, it } from 'vitest';
import { findMisreading } from '../../../src/extension/documents/misread';

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');

describe('findMisreading', () => {
  it.each([
    ['Réti', latin1('R\xe9ti'), 'windows1252'],
    ['a byte that Windows-1252 lacks', latin1('H\x81bner'), 'iso88591'],
  ])('finds that %s would be destroyed as UTF-8', (_, bytes, id) => {
    expect(findMisreading(bytes, 'utf8', () => bytes.toString())).toMatchObject({ lossy: true, better: { id } });
  });

  it('takes the first word with an accent as a sample', () => {
    const bytes = latin1('[White "R\xe9ti, R"] {H\xfcbner}');
    expect(findMisreading(bytes, 'utf8', () => bytes.toString())?.sample).toEqual(latin1('R\xe9ti'));
  });

  it('finds UTF-8 that is shown in a code page', () => {
    const misreading = findMisreading(Buffer.from('Réti'), 'windows1252', () => 'RÃ©ti');
    expect(misreading).toMatchObject({ lossy: false, better: { id: 'utf8' } });
  });

  it.each([
    ['ASCII', Buffer.from('Tal'), 'windows1252', 'Tal'],
    ['a file that really holds U+FFFD', Buffer.from('R\uFFFDti'), 'utf8', 'R\uFFFDti'],
    ['the right code page', latin1('R\xe9ti'), 'windows1252', 'Réti'],
    ['UTF-16', Buffer.from('\uFEFFRéti', 'utf16le'), 'utf16le', 'Réti'],
    ['a text whose lost characters were typed again', latin1('R\xe9ti'), 'utf8', 'Réti'],
  ])('accepts %s', (_, bytes, encoding, text) => expect(findMisreading(bytes, encoding, () => text)).toBeUndefined());
});
