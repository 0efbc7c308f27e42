/** Walks a text line by line without splitting it, so that a huge diff is never held twice. */
export class LineCursor {
  /** Where the current line starts. */
  offset: number;

  constructor(readonly text: string) {
    this.offset = text.startsWith("\uFEFF") ? 1 : 0;
  }

  get done(): boolean {
    return this.offset >= this.text.length;
  }

  startsWith(prefix: string): boolean {
    return this.text.startsWith(prefix, this.offset);
  }

  nextLineStartsWith(prefix: string): boolean {
    return this.text.startsWith(prefix, this.#nextOffset());
  }

  /** The current line, without its ending. */
  peek(): string {
    let end = this.#nextOffset();
    if (this.text[end - 1] === "\n") end--;
    if (this.text[end - 1] === "\r") end--;
    return this.text.slice(this.offset, Math.max(end, this.offset));
  }

  take(): string {
    const line = this.peek();
    this.skip();
    return line;
  }

  skip(): void {
    this.offset = this.#nextOffset();
  }

  #nextOffset(): number {
    return this.text.indexOf("\n", this.offset) + 1 || this.text.length;
  }
}
