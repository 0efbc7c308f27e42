/** Computes each key's value once. */
export function memoise<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Computes a value on first use. */
export function once<Value>(compute: () => Value): () => Value {
  const remembered = memoise(compute);
  return () => remembered(undefined);
}
