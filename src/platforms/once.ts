/** Asks for each key once, however many callers wait for it. */
export function once<Key extends string[], Value>(load: (...key: Key) => Promise<Value>) {
  const asked = new Map<string, Promise<Value>>();
  return (...key: Key): Promise<Value> => {
    const id = key.join("\0");
    const answer = asked.get(id) ?? load(...key);
    asked.set(id, answer);
    return answer;
  };
}
