package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.BinaryEncoding;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/** Bytes as text. */
final class BinaryText {
  private static final String HEX_DIGITS = "0123456789ABCDEF";

  private BinaryText() {}

  static void put(FieldBuffer out, byte[] value, BinaryEncoding encoding) {
    if (encoding == BinaryEncoding.BASE64) {
      out.put(Base64.getEncoder().encode(value));
    } else if (encoding == BinaryEncoding.UTF8) {
      out.putText(decodeUtf8(value));
    } else {
      for (byte b : value) {
        out.put(HEX_DIGITS.charAt((b >> 4) & 0xF));
        out.put(HEX_DIGITS.charAt(b & 0xF));
      }
    }
  }

  static String decodeUtf8(byte[] value) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString();
    } catch (CharacterCodingException e) {
      throw BadValue.impossible("cannot be read as UTF-8 text");
    }
  }
}
