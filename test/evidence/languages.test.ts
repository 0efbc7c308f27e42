import { expect, test } from "vitest";
import { edit, padding } from "./support.js";

const steps = (statement) => `${statement}\n`.repeat(30);

/** For each language: a function whose guard is far above the change, and its callee in another file. */
const LANGUAGES = {
  ts: [
    "export const save = async (user) => {\n  if (GUARD) return;\n",
    "  step();",
    "  storeUser(OLD);\n};",
    "export function storeUser(user) {\n  return BODY;\n}",
  ],
  tsx: [
    "function Save(user) {\n  if (GUARD) return <p />;\n",
    "  step();",
    "  storeUser(OLD);\n}",
    "export const storeUser = (user) => {\n  return BODY;\n};",
  ],
  js: [
    "class A {\n  save(user) {\n    if (GUARD) return;\n",
    "    step();",
    "    this.storeUser(OLD);\n  }\n}",
    "class B {\n  async storeUser(user) {\n    return BODY;\n  }\n}",
  ],
  py: [
    "def save(user):\n    if GUARD:\n        return\n",
    "    step()",
    "    storeUser(OLD)",
    "def storeUser(\n    user,\n):\n    return BODY",
  ],
  go: [
    "func (s *Store) Save(u *User) {\n\tif GUARD {\n\t\treturn\n\t}\n",
    "\tstep()",
    "\ts.storeUser(OLD)\n}",
    "func (s *Store) storeUser(u *User) int {\n\treturn BODY\n}",
  ],
  rs: [
    "pub fn save(user: &User) {\n    if GUARD { return; }\n",
    "    step();",
    "    storeUser(OLD);\n}",
    "pub(crate) async fn storeUser<T>(user: T) -> u8 {\n    BODY\n}",
  ],
  java: [
    "class A {\n  void save(User user) {\n    if (GUARD) return;\n",
    "    step();",
    "    storeUser(OLD);\n  }\n}",
    "class B {\n  public static List<User> storeUser(User user) {\n    return BODY;\n  }\n}",
  ],
  cs: [
    "class A\n{\n    void Save(User user)\n    {\n        if (GUARD) return;\n",
    "        Step();",
    "        storeUser(OLD);\n    }\n}",
    "class B\n{\n    internal bool storeUser(User user)\n    {\n        return BODY;\n    }\n}",
  ],
  c: [
    "static void save(User *user)\n{\n    if (GUARD) return;\n",
    "    step();",
    "    storeUser(OLD);\n}",
    "const char *storeUser(User *user)\n{\n    return BODY;\n}",
  ],
  cpp: [
    "void Store::save(User &user) {\n  if (GUARD) return;\n",
    "  step();",
    "  storeUser(OLD);\n}",
    "std::string Store::storeUser(User &user) const {\n  return BODY;\n}",
  ],
  rb: [
    "def save(user)\n  return if GUARD\n",
    "  step",
    "  storeUser(OLD)\nend",
    "def self.storeUser(user)\n  BODY\nend",
  ],
  php: [
    "<?php\nfunction save($user) {\n  if (GUARD) return;\n",
    "  step();",
    "  storeUser(OLD);\n}",
    "<?php\nfunction storeUser($user) {\n  return BODY;\n}",
  ],
  kt: [
    "fun save(user: User) {\n    if (GUARD) return\n",
    "    step()",
    "    storeUser(OLD)\n}",
    "internal suspend fun storeUser(user: User): Int {\n    return BODY\n}",
  ],
  swift: [
    "func save(user: User) {\n    if GUARD { return }\n",
    "    step()",
    "    storeUser(OLD)\n}",
    "public func storeUser(_ user: User) -> Int {\n    return BODY\n}",
  ],
  sh: ["save() {\n  test GUARD || return\n", "  step", "  storeUser OLD\n}", "storeUser() {\n  echo BODY\n}"],
};

test.each(Object.entries(LANGUAGES))(
  "in .%s, the enclosing function and the callee are shown",
  async (extension, [start, step, end, callee]) => {
    const comments = padding(/^(py|rb|sh)$/.test(extension) ? "#" : "//");
    const file = `src/save.${extension}`;
    const { about } = await edit(file, {
      [file]: `${start}${steps(step)}${end}\n${comments}UNRELATED\n`,
      [`src/store.${extension}`]: `${callee}\n${comments}UNRELATED\n`,
    });
    const shown = await about("Nothing is checked before `storeUser` is called.");
    expect(shown).toContain("GUARD");
    expect(shown).toContain("BODY");
    expect(shown).not.toContain("UNRELATED");
  },
);

test("a syntax tree finds the function where indentation misleads", async () => {
  const source = `function save(user) {\nif (GUARD) return;\n${steps("step();")}write(OLD);\n}\n${padding()}`;
  expect(await (await edit("a.js", { "a.js": source })).about("No guard.")).toContain("GUARD");
});

test.each([
  ["errors.rs", "pub enum Failure {\n    /// DOCUMENTED\n    NotThere(String),\n}\n"],
  ["errors.h", "typedef enum {\n    /* DOCUMENTED */\n    NotThere,\n} Failure;\n"],
  ["errors.java", "enum Failure {\n    // DOCUMENTED\n    NotThere,\n    Other\n}\n"],
])("the member of an enum is found in %s", async (path, source) => {
  const file = path.replace("errors", "main").replace(".h", ".c");
  const { about } = await edit(file, { [file]: "fail(NotThere, OLD);\n", [path]: source });
  expect(await about("`NotThere` means something else.")).toContain("DOCUMENTED");
});
