package io.doriswriter.sandbox;

/** The Doris release whose loads a sandbox imitates. */
public enum DorisVersion {
  /** Doris 2.0.15: 2.1 but for the differences that docs/sandbox.md lists. */
  V2_0,
  /** Doris 2.1.10. */
  V2_1,
  /** Doris 4.1.5. */
  V4
}
