package io.doriswriter.sandbox.expr;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.type.Cast;
import io.doriswriter.sandbox.type.Cells;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.type.Sketch;
import io.doriswriter.sandbox.type.Utf8;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash3;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.jspecify.annotations.Nullable;

/**
 * The Doris functions that H2 lacks or means differently. H2 calls each public method by the name
 * {@code doris_} plus its own in snake case.
 */
public final class Functions {
  private static final int BITMAP_HASH_SEED = 104729;
  private static final Map<String, DorisType> CAST_TYPES = new ConcurrentHashMap<>();

  private Functions() {}

  public static @Nullable String cast(Value value, String typeName, String zone) {
    DorisType type =
        CAST_TYPES.computeIfAbsent(typeName, name -> TypeParser.parse(new Tokens(name)));
    Object source =
        switch (value.getValueType()) {
          case Value.DOUBLE, Value.DECFLOAT -> value.getDouble();
          case Value.REAL -> value.getFloat();
          case Value.BOOLEAN -> value.getBoolean();
          default -> value.getString();
        };
    return Cells.print(type, new Cast(ZoneId.of(zone), false).to(type, source));
  }

  public static @Nullable Double number(@Nullable String text) {
    return text == null ? null : Cast.toDouble(text);
  }

  public static @Nullable Double divide(@Nullable Double dividend, @Nullable Double divisor) {
    return dividend == null || divisor == null || divisor == 0 ? null : dividend / divisor;
  }

  public static @Nullable String concat(@Nullable String... parts) {
    return Arrays.asList(parts).contains(null) ? null : String.join("", parts);
  }

  public static @Nullable String concatWs(@Nullable String separator, @Nullable String... parts) {
    return separator == null
        ? null
        : Arrays.stream(parts).filter(Objects::nonNull).collect(joining(separator));
  }

  public static @Nullable Long length(@Nullable String text) {
    return text == null ? null : Long.valueOf(Utf8.encode(text).length);
  }

  public static @Nullable Long charLength(@Nullable String text) {
    return text == null ? null : text.codePoints().count();
  }

  public static @Nullable String hex(Value value) {
    return switch (value.getValueType()) {
      case Value.NULL -> null;
      case Value.INTEGER, Value.BIGINT ->
          Long.toHexString(value.getLong()).toUpperCase(Locale.ROOT);
      default -> HexFormat.of().withUpperCase().formatHex(Utf8.encode(value.getString()));
    };
  }

  /** Bad input gives the empty string, not NULL. */
  public static @Nullable String unhex(@Nullable String digits) {
    try {
      return digits == null ? null : Utf8.decode(HexFormat.of().parseHex(digits));
    } catch (IllegalArgumentException notHex) {
      return "";
    }
  }

  public static @Nullable String toBase64(@Nullable String text) {
    return text == null ? null : Base64.getEncoder().encodeToString(Utf8.encode(text));
  }

  public static @Nullable String fromBase64(@Nullable String text) {
    try {
      return text == null || text.length() % 4 != 0
          ? null
          : Utf8.decode(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  public static @Nullable String md5(@Nullable String text) {
    return text == null ? null : DigestUtils.md5Hex(Utf8.encode(text));
  }

  public static @Nullable Long crc32(@Nullable String text) {
    if (text == null) {
      return null;
    }
    CRC32 checksum = new CRC32();
    checksum.update(Utf8.encode(text));
    return checksum.getValue();
  }

  public static @Nullable String fromUnixtime(@Nullable Double seconds, String zone) {
    return seconds == null || seconds < 0
        ? null
        : Cells.print(
            LocalDateTime.ofInstant(Instant.ofEpochSecond(seconds.longValue()), ZoneId.of(zone)));
  }

  public static @Nullable Long unixTimestamp(@Nullable LocalDateTime time, String zone) {
    return time == null ? null : Math.max(0, time.atZone(ZoneId.of(zone)).toEpochSecond());
  }

  public static @Nullable String dateFormat(@Nullable LocalDateTime time, @Nullable String format) {
    return time == null || format == null ? null : DateFormats.of(format).format(time);
  }

  public static @Nullable LocalDateTime strToDate(@Nullable String text, @Nullable String format) {
    return text == null || format == null ? null : DateFormats.parse(text, format);
  }

  public static byte[] bitmapEmpty() {
    return new byte[0];
  }

  /** NULL, and anything but an unsigned 64-bit number, gives an empty bitmap. */
  public static byte[] toBitmap(@Nullable String number) {
    return number == null || number.contains(",")
        ? bitmapEmpty()
        : requireNonNullElse(bitmapFromString(number), bitmapEmpty());
  }

  public static byte @Nullable [] bitmapFromString(@Nullable String numbers) {
    if (numbers == null) {
      return null;
    }
    try {
      return Sketch.of(
          Arrays.stream(numbers.split(",", -1))
              .filter(n -> !n.isEmpty())
              .mapToLong(n -> Long.parseUnsignedLong(n.strip())));
    } catch (NumberFormatException notNumbers) {
      return null;
    }
  }

  public static byte[] bitmapHash(@Nullable String text) {
    if (text == null) {
      return bitmapEmpty();
    }
    byte[] bytes = Utf8.encode(text);
    return Sketch.of(
        LongStream.of(
            Integer.toUnsignedLong(
                MurmurHash3.hash32x86(bytes, 0, bytes.length, BITMAP_HASH_SEED))));
  }

  public static byte[] hllHash(@Nullable String text) {
    return text == null
        ? bitmapEmpty()
        : Sketch.of(LongStream.of(MurmurHash3.hash128x64(Utf8.encode(text))[0]));
  }

  public static long bitmapCount(byte @Nullable [] sketch) {
    return sketch == null ? 0 : Sketch.members(sketch).count();
  }

  public static @Nullable String bitmapToString(byte @Nullable [] bitmap) {
    return bitmap == null
        ? null
        : Sketch.members(bitmap).mapToObj(Long::toUnsignedString).collect(joining(","));
  }

  /** Takes H2's own values: given an Object parameter, it would deserialize the bytes. */
  public static byte[] union(Value sketches) {
    return sketches instanceof ValueArray array
        ? Sketch.of(
            Arrays.stream(array.getList())
                .filter(sketch -> sketch.getValueType() == Value.VARBINARY)
                .flatMapToLong(sketch -> Sketch.members(sketch.getBytes())))
        : bitmapEmpty();
  }
}
