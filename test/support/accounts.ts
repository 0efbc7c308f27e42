import { diffOf } from "./diffs.js";

export const FILE = "api/accounts.py";
export const GUARD = "if account is None:";

/** A small pull request that adds a guarded hard delete. */
export const pr = {
  title: "Remove closed accounts",
  diff: diffOf(FILE, [
    " import db",
    "+def remove_account(account_id):",
    "+    account = db.find(account_id)",
    `+    ${GUARD}`,
    "+        return 404",
    '+    db.execute("DELETE FROM customers WHERE id = %s", (account.id,))',
    "+    # the caller has checked the permissions",
    "+    return 204",
  ]),
};

export const issue = (text, more = {}) => ({ text, file: FILE, line: 6, ...more });

export const trueIssue = issue("remove_account has no permission check.");
export const falseIssue = issue("The account is never checked for None, so account.id crashes.");
