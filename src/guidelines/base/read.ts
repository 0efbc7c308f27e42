import { dirname, isAbsolute, join, posix, resolve } from "node:path";
import type { FileDiff } from "../../core/diff/types.js";
import { AttestError } from "../../core/errors.js";
import type { Gap } from "../../core/finding.js";
import type { Change } from "../../core/pull-request.js";
import type { Repository } from "../../core/repository.js";
import type { Disk } from "./disk.js";
import { editsOf, isNew, linkBefore, textBefore } from "./edits.js";
import { isWithin, type Place, placeOf } from "./place.js";

export interface BaseOptions {
  change: Pick<Change, "files" | "gaps">;
  repository?: Repository;
  /** The root of the repository's work tree, where it has one. */
  repoDir?: string;
}

export interface BaseFile {
  /** Undefined where the file is not to be applied. A notice or a gap then says why. */
  text: string | undefined;
  /** Where the file stood at the base. */
  place: Place;
  /** Its paths in the repository: the one given, and those that links or a rename lead to. */
  paths: string[];
  notices: string[];
  gaps: Gap[];
}

const MAX_LINKS = 20;

/** Reads one file as it stood before the pull request, following links as they stood then too. */
class BaseReader {
  readonly #paths: string[] = [];
  readonly #notices: string[] = [];
  readonly #gaps: Gap[] = [];
  #renamedFrom: string | undefined;

  constructor(
    private readonly name: string,
    private readonly options: BaseOptions,
    private readonly disk: Disk,
  ) {}

  async read(start: Place): Promise<BaseFile | undefined> {
    const text = await this.#follow(start, 0);
    if (text === undefined && this.#notices.length + this.#gaps.length === 0) return undefined;
    const place = { ...start, path: this.#renamedFrom ?? start.path };
    return { text, place, paths: this.#paths, notices: this.#notices, gaps: this.#gaps };
  }

  async #follow(place: Place, links: number): Promise<string | undefined> {
    const { change, repository } = this.options;
    const file = join(place.root, place.path);
    const edits = editsOf(place.path, change.files);
    if (await this.#isNamesake(place, edits)) return this.disk.read(file, this.name);
    this.#paths.push(place.path);

    const names = place.path.split("/");
    // A changed file is found by its whole path, whatever the head has made of its folders.
    for (let depth = edits.length > 0 ? names.length : 1; depth <= names.length; depth++) {
      const path = names.slice(0, depth).join("/");
      const [edit] = editsOf(path, change.files);
      const target = edit ? linkBefore(edit) : await this.disk.linkTarget(join(place.root, path));
      if (target !== undefined) {
        if (edit)
          this.#notices.push(
            `The pull request changes the link ${path}, so it was followed as it stands at the base.`,
          );
        const from = dirname(join(place.root, edit?.oldPath ?? path));
        return this.#followLink(place, resolve(from, target, ...names.slice(depth)), links);
      }
      if (edit && isNew(edit) && depth < names.length) return this.#added(path);
      if (edit && depth < names.length) return this.#unknown(path);
    }
    if (edits.length > 0) return this.#beforeEdits(place, edits, links);

    // A diff with gaps may lack the very part that changes this file.
    const atBase = async () => repository?.read(place.path, "base");
    const preferred = place.isOwn && change.gaps.length > 0 ? await atBase() : undefined;
    return preferred ?? (await this.disk.read(file, this.name)) ?? (place.isOwn ? atBase() : undefined);
  }

  /** A file kept elsewhere, such as an organisation's rules, that only shares a changed file's name. */
  async #isNamesake({ root, path, isOwn }: Place, edits: readonly FileDiff[]): Promise<boolean> {
    if (isOwn || edits.length === 0) return false;
    const file = join(root, path);
    const copy = (await this.disk.linkTarget(file)) ?? (await this.disk.read(file, this.name));
    if (copy === undefined || textBefore(copy, edits) !== undefined) return false;
    return this.options.repoDir !== undefined || edits.every(isNew);
  }

  async #followLink(from: Place, target: string, links: number): Promise<string | undefined> {
    const { change, repoDir } = this.options;
    const realRoot = (await this.disk.realPath(from.root)) ?? from.root;
    const staysInside = isWithin(from.root, target) || isWithin(realRoot, target);
    if (links >= MAX_LINKS || (from.rootedBy === "git" && !staysInside)) {
      const fault = links >= MAX_LINKS ? "in a circle" : "out of the repository";
      throw new AttestError("bad_input", `${this.name} is a link that leads ${fault}. Give the file itself.`);
    }
    return this.#follow(await placeOf(target, { disk: this.disk, files: change.files, repoDir }), links + 1);
  }

  async #beforeEdits({ root, path }: Place, edits: FileDiff[], links: number): Promise<string | undefined> {
    const [first, last] = [edits[0], edits.at(-1)] as [FileDiff, FileDiff];
    const { repository } = this.options;
    if (isNew(first)) return (await repository?.read(path, "base")) ?? this.#added(path);

    const copyAt = (at: string) => this.disk.read(join(root, at), this.name);
    const fromDisk = async () => {
      const isGone = edits.some(({ status }) => status === "deleted");
      const whole = isGone
        ? edits.slice(0, edits.findIndex(({ status }) => status === "deleted") + 1)
        : edits;
      const copy =
        isGone && whole.length === 1 ? "" : ((await copyAt(last.path)) ?? (await copyAt(first.oldPath)));
      return copy === undefined && !isGone ? undefined : textBefore(copy ?? "", whole);
    };
    const text = (await repository?.read(first.oldPath, "base")) ?? (await fromDisk());
    if (text === undefined) return this.#unknown(path);

    if (first.oldPath !== path) this.#paths.push(first.oldPath);
    if (first.oldPath !== path && links === 0) this.#renamedFrom = first.oldPath;
    const verb = last.status === "deleted" ? "deletes" : first.oldPath === last.path ? "changes" : "renames";
    this.#notices.push(`The pull request ${verb} ${first.oldPath}, so it was read from the base.`);
    return text;
  }

  #added(path: string): undefined {
    this.#notices.push(`The pull request adds ${path}, so it was not applied.`);
  }

  #unknown(path: string): undefined {
    const fix = "Give --repo with --base, or check out the pull request's base or head.";
    const message = `The pull request changes ${path} and its base version cannot be recovered, so ${this.name} was not applied. ${fix}`;
    this.#gaps.push({ message });
  }
}

/** Undefined where the file is neither on disk nor in the change or the repository. */
export async function readFromBase(
  given: string,
  options: BaseOptions,
  disk: Disk,
): Promise<BaseFile | undefined> {
  const { change, repository } = options;
  const repoDir = options.repoDir && resolve(disk.cwd, options.repoDir);
  const read = (place: Place) => new BaseReader(given, { ...options, repoDir }, disk).read(place);
  const found = await read(await placeOf(resolve(disk.cwd, given), { disk, files: change.files, repoDir }));
  // A path that leads nowhere from the working directory may start at the repository's root.
  const path = posix.normalize(given.replaceAll("\\", "/"));
  if (found || !(repository || repoDir) || isAbsolute(given) || path.startsWith("..")) return found;
  return read({ root: repoDir ?? disk.cwd, path, rootedBy: "git", isOwn: true });
}
