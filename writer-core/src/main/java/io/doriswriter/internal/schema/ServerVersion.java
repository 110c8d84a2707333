package io.doriswriter.internal.schema;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The release of Doris that an FE reports in {@code version_comment}. Immutable. */
public final class ServerVersion {
  /** Of a cluster that runs no SQL, a development build, or a vendor's own numbering. */
  public static final ServerVersion UNKNOWN = new ServerVersion(0, 0, 0);

  private static final Pattern RELEASE =
      Pattern.compile("doris-([1-9]\\d{0,3})\\.(\\d{1,4})\\.(\\d{1,4})");

  private final int major;
  private final int minor;
  private final int patch;

  private ServerVersion(int major, int minor, int patch) {
    this.major = major;
    this.minor = minor;
    this.patch = patch;
  }

  /** Parses text such as {@code Doris version doris-2.1.10-rc01-33df5ba180}. */
  public static ServerVersion parse(String versionComment) {
    Matcher release = RELEASE.matcher(versionComment);
    return release.find()
        ? new ServerVersion(
            Integer.parseInt(release.group(1)),
            Integer.parseInt(release.group(2)),
            Integer.parseInt(release.group(3)))
        : UNKNOWN;
  }

  public boolean isKnown() {
    return major > 0;
  }

  /** False if the version is unknown. */
  public boolean isAtLeast(int otherMajor, int otherMinor, int otherPatch) {
    if (major != otherMajor) {
      return major > otherMajor;
    }
    return minor != otherMinor ? minor > otherMinor : patch >= otherPatch;
  }

  /** False if the version is unknown. */
  public boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
    return isKnown() && !isAtLeast(otherMajor, otherMinor, otherPatch);
  }

  @Override
  public String toString() {
    return isKnown() ? major + "." + minor + "." + patch : "unknown";
  }
}
