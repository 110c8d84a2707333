package io.doriswriter.harness.data;

import io.trino.tpch.GenerateUtils;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.Order;
import io.trino.tpch.OrderGenerator;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Tables of the TPC-H benchmark, cut to any number of rows. */
public final class Tpch {
  public static final String ORDERS = "orders";

  // Each unit of scale gives 1.5 million orders, and about four line items for each.
  private static final int ORDERS_PER_SCALE = 1_500_000;

  private Tpch() {}

  public static Table orders(long rowCount) {
    return new Table(
        ORDERS,
        "o_orderkey",
        List.of(
            new Column("o_orderkey", "BIGINT"),
            new Column("o_custkey", "BIGINT"),
            new Column("o_orderstatus", "VARCHAR(1)"),
            new Column("o_totalprice", "DECIMAL(15,2)"),
            new Column("o_orderdate", "DATE"),
            new Column("o_orderpriority", "VARCHAR(15)"),
            new Column("o_clerk", "VARCHAR(15)"),
            new Column("o_shippriority", "INT"),
            new Column("o_comment", "VARCHAR(79)")),
        first(rowCount, new OrderGenerator(scaleFor(rowCount), 1, 1), Tpch::orderCells));
  }

  private static List<@Nullable Object> orderCells(Order order) {
    return List.of(
        order.orderKey(),
        order.customerKey(),
        String.valueOf(order.orderStatus()),
        BigDecimal.valueOf(order.totalPriceInCents(), 2),
        GenerateUtils.formatDate(order.orderDate()),
        order.orderPriority(),
        order.clerk(),
        order.shipPriority(),
        order.comment());
  }

  public static Table lineItems(long rowCount) {
    return new Table(
        "lineitem",
        "l_orderkey, l_linenumber",
        List.of(
            new Column("l_orderkey", "BIGINT"),
            new Column("l_linenumber", "INT"),
            new Column("l_partkey", "BIGINT"),
            new Column("l_suppkey", "BIGINT"),
            new Column("l_quantity", "DECIMAL(15,2)"),
            new Column("l_extendedprice", "DECIMAL(15,2)"),
            new Column("l_discount", "DECIMAL(15,2)"),
            new Column("l_tax", "DECIMAL(15,2)"),
            new Column("l_returnflag", "VARCHAR(1)"),
            new Column("l_linestatus", "VARCHAR(1)"),
            new Column("l_shipdate", "DATE"),
            new Column("l_commitdate", "DATE"),
            new Column("l_receiptdate", "DATE"),
            new Column("l_shipinstruct", "VARCHAR(25)"),
            new Column("l_shipmode", "VARCHAR(10)"),
            new Column("l_comment", "VARCHAR(44)")),
        first(rowCount, new LineItemGenerator(scaleFor(rowCount / 3), 1, 1), Tpch::lineItemCells));
  }

  private static List<@Nullable Object> lineItemCells(LineItem item) {
    return List.of(
        item.orderKey(),
        item.lineNumber(),
        item.partKey(),
        item.supplierKey(),
        BigDecimal.valueOf(item.quantity() * 100, 2),
        BigDecimal.valueOf(item.extendedPriceInCents(), 2),
        BigDecimal.valueOf(item.discountPercent(), 2),
        BigDecimal.valueOf(item.taxPercent(), 2),
        item.returnFlag(),
        item.status(),
        GenerateUtils.formatDate(item.shipDate()),
        GenerateUtils.formatDate(item.commitDate()),
        GenerateUtils.formatDate(item.receiptDate()),
        item.shipInstructions(),
        item.shipMode(),
        item.comment());
  }

  private static long scaleFor(long orderCount) {
    return 1 + orderCount / ORDERS_PER_SCALE;
  }

  private static <T> Iterable<List<@Nullable Object>> first(
      long rowCount, Iterable<T> generator, Function<T, List<@Nullable Object>> cells) {
    return () ->
        StreamSupport.stream(generator.spliterator(), false).limit(rowCount).map(cells).iterator();
  }
}
