package io.doriswriter.sandbox.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Doris's strings are bytes, and {@code unhex} can make ones that are not UTF-8. To hold those in a
 * Java string, each stray byte becomes a lone surrogate, which no valid text contains.
 */
public final class Utf8 {
  private static final int STRAY_BASE = 0xDC00;

  private Utf8() {}

  public static String decode(byte[] bytes) {
    return decode(bytes, 0, bytes.length);
  }

  public static String decode(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
    CharBuffer out = CharBuffer.allocate(to - from);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (STRAY_BASE + (in.get() & 0xFF)));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    if (isValid(text)) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    text.codePoints()
        .forEach(c -> {
          if (Character.getType(c) == Character.SURROGATE) {
            out.write(c - STRAY_BASE);
          } else {
            out.writeBytes(Character.toString(c).getBytes(UTF_8));
          }
        });
    return out.toByteArray();
  }

  /** Whether the text has no lone surrogate. */
  public static boolean isValid(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)
          && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
        return false;
      }
    }
    return true;
  }
}
