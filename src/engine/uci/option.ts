export type OptionValue = string | number | boolean;
export type OptionValues = Readonly<Record<string, OptionValue>>;

/** An option that an engine declares in answer to `uci`. */
export interface UciOption {
  readonly name: string;
  readonly type: string;
  readonly min?: number;
  readonly max?: number;
  /** The values of a combo. */
  readonly choices: readonly string[];
}

export const wordsOf = (line: string): string[] => line.trim().split(/\s+/);

export function parseOption(line: string): UciOption | undefined {
  const words = wordsOf(line);
  const typeAt = words.indexOf('type');
  if (words[0] !== 'option' || words[1] !== 'name' || typeAt < 3) return undefined;
  const numberAfter = (key: string): number | undefined => {
    const at = words.indexOf(key, typeAt);
    const value = at < 0 ? Number.NaN : Number(words[at + 1]);
    return Number.isFinite(value) ? value : undefined;
  };
  return {
    name: words.slice(2, typeAt).join(' '),
    type: words[typeAt + 1] ?? 'string',
    min: numberAfter('min'),
    max: numberAfter('max'),
    choices: words.slice(typeAt).join(' ').split(' var ').slice(1),
  };
}

/** What is wrong with giving `value` to `option`, if anything. */
export function optionProblem(option: UciOption, value: OptionValue): string | undefined {
  const text = String(value);
  if (/[\r\n]/.test(text)) return 'must be one line';
  if (option.type === 'check' && !/^(true|false)$/i.test(text)) return 'must be true or false';
  if (option.type === 'combo' && !option.choices.some((choice) => choice.toLowerCase() === text.toLowerCase())) {
    return `must be one of ${option.choices.join(', ')}`;
  }
  if (option.type === 'spin') {
    const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = option;
    const fits = /^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
    if (!fits) return `must be a whole number from ${min} to ${max}`;
  }
  return undefined;
}

export function makeSetOption(option: UciOption, value: OptionValue): string {
  if (option.type === 'button') return `setoption name ${option.name}`;
  return `setoption name ${option.name} value ${option.type === 'check' ? String(value).toLowerCase() : value}`;
}
