package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.schema.ColumnType;
import org.apache.hc.core5.net.InetAddressUtils;

/** IPV4 and IPV6. */
final class IpWriter extends ParsedWriter {
  private static final int MAX_IPV6_LENGTH = 45;

  private final boolean version4;

  IpWriter(ValueRules rules, ColumnType type) {
    super(rules, "an " + type.name() + " address");
    this.version4 = type.name().equals("ipv4");
  }

  @Override
  void putString(FieldBuffer out, String value) {
    if (version4 ? isIpv4(value, 0) : isIpv6(value)) {
      out.putAscii(value);
    } else if (value.trim().length() < value.length()) {
      putString(out, value.trim());
    } else {
      throw wrongKind();
    }
  }

  /** The library's test allocates, and rejects {@code 0.0.0.0}. Octets are always decimal. */
  private static boolean isIpv4(String text, int start) {
    int dotCount = 0;
    int digitCount = 0;
    int octet = 0;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && digitCount > 0) {
        dotCount++;
        digitCount = 0;
        octet = 0;
      } else {
        octet = 10 * octet + (c - '0');
        if (c < '0' || c > '9' || ++digitCount > 3 || octet > 255) {
          return false;
        }
      }
    }
    return dotCount == 3 && digitCount > 0;
  }

  /** The library's test accepts a zone index, and rejects a dotted ending. */
  private static boolean isIpv6(String text) {
    int lastGroup = text.lastIndexOf(':') + 1;
    return text.length() <= MAX_IPV6_LENGTH
        && text.indexOf('%') < 0
        && InetAddressUtils.isIPv6(
            isIpv4(text, lastGroup) ? text.substring(0, lastGroup) + "0:0" : text);
  }
}
