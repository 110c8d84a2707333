package io.doriswriter.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FrontendTest extends SandboxFixture {
  @Test
  void redirectsInTurnWithThePasswordAndWithoutAskingForTheBody() throws IOException {
    doris.addUser("lo", "p@ss:w/ %+#", Privilege.LOAD);
    for (String backend : doris.backendAddresses()) {
      LoadClient.Reply reply =
          new LoadClient(doris, "lo:p@ss:w/ %+#").frontend("PUT /api/d/none/_stream_load", "1");
      assertThat(reply.code()).isEqualTo(307);
      assertThat(reply.continued()).isFalse();
      assertThat(reply.headers())
          .containsEntry("Connection", "close")
          .containsEntry(
              "Location",
              "http://lo:p%40ss:w%2F%20%25+%23@" + backend + "/api/d/none/_stream_load?");
    }
  }

  @Test
  void listsButAvoidsABackendWhoseLoadsAreDisabled() throws IOException {
    doris.disableLoads(0);
    doris.disableLoads(2);
    for (int i = 0; i < 3; i++) {
      assertThat(redirect().headers().get("Location")).contains(doris.backendAddresses().get(1));
    }
    assertThat(client.frontend("GET /api/backends", "").json().findValuesAsString("is_alive"))
        .containsExactly("true", "true", "true");
    doris.disableLoads(1);
    assertThat(redirect().get("status")).isEqualTo("FAILED");
    assertThat(redirect().get("msg")).contains("No backend available for load");
  }

  @Test
  void namesBackendsByTheAdvertisedHost() throws IOException {
    restart(Sandbox.builder().advertisedHost("127.0.0.9"));
    table("v INT");
    String advertised = doris.backendAddresses().get(0).replace("127.0.0.1:", "127.0.0.9:");
    assertThat(advertised).isNotEqualTo(doris.backendAddresses().get(0));
    assertThat(redirect().headers().get("Location")).startsWith("http://root:@" + advertised);
    assertThat(client.frontend("GET /api/backends", "").json().findValuesAsString("ip"))
        .containsOnly("127.0.0.9");
    assertThat(client.load("bad").get("ErrorURL")).startsWith("http://" + advertised);
  }

  @Test
  void answersALongExpressionAndRefusesOneThatIsTooDeep() throws IOException {
    table("v INT");
    assertThat(client.load("1\t1").get("Status")).isEqualTo("Success");
    String deep = "(".repeat(200_000) + "1" + ")".repeat(200_000);

    assertThat(sql("SELECT COUNT(*) FROM t WHERE " + "v = 0 OR ".repeat(1_000) + "v = 1").body())
        .contains("[[\"1\"]]");
    assertThat(sql("SELECT " + deep).body()).contains("this long or deep");
    assertThat(client.load("2\t1", "where: " + "(".repeat(60_000)).get("Message"))
        .contains("this long or deep");
  }

  private LoadClient.Reply redirect() throws IOException {
    return client.frontend("PUT /api/d/t/_stream_load", "1");
  }

  @Test
  void aBackendRelaysAnUnknownDatabaseAsNotFound() throws IOException {
    doris.sql("DROP DATABASE d");
    assertThat(refused())
        .isEqualTo("[NOT_FOUND]TStatus: errCode = 7, detailMessage = unknown database, database=d");
  }

  @Test
  void refusesAWrongPassword() throws IOException {
    table("v INT");
    client = new LoadClient(doris, "root:wrong");
    assertThat(client.frontend("PUT /api/d/t/_stream_load", "1").body())
        .isEqualTo(
            "{\"msg\":\"Unauthorized\",\"code\":401,\"data\":\"Access denied for user 'root@127.0.0.1' (using password: YES)\",\"count\":0}");
    assertThat(refused()).contains("Access denied for user");
  }

  @Test
  void describesTheSchemaAndTheBackends() throws IOException {
    restart(Sandbox.builder().version(DorisVersion.V2_1));
    uniqueTable("dc DECIMAL(10,2)", "'enable_unique_key_merge_on_write'='false'");
    JsonNode schema = client.frontend("GET /api/d/t/_schema", "").json().get("data");
    assertThat(schema.get("keysType").asString()).isEqualTo("UNIQUE_KEYS");
    assertThat(schema.at("/properties/1").toString())
        .isEqualTo(
            "{\"aggregation_type\":\"REPLACE\",\"comment\":\"\",\"name\":\"dc\",\"precision\":\"10\",\"scale\":\"2\",\"type\":\"DECIMAL64\"}");
    assertThat(
            client
                .frontend("GET /api/backends", "")
                .json()
                .at("/data/backends")
                .valueStream()
                .map(backend -> backend.get("ip").asString() + ":" + backend.get("http_port")))
        .isEqualTo(doris.backendAddresses());
  }

  @Test
  void aLoadUserMayDescribeButNotSelect() throws IOException {
    table("v INT");
    doris.addUser("lo", "x", Privilege.LOAD);
    client = new LoadClient(doris, "lo:x");
    loaded("1,1");
    assertThat(client.frontend("GET /api/d/t/_schema", "").get("code")).isEqualTo("401");
    assertThat(sql("desc t").json().at("/data/data/1").toString())
        .isEqualTo("[\"v\",\"int\",\"Yes\",\"false\",null,\"NONE\"]");
    assertThat(sql("select * from t").get("data"))
        .startsWith("Failed to execute sql")
        .contains("Select_priv");
    assertThat(sql("drop table t").get("data")).contains("(DROP)");
    assertThat(sql("truncate table t").json().at("/data/type").asString()).isEqualTo("exec_status");
  }

  @Test
  void sqlOverHttpCanBeSwitchedOff() throws IOException {
    restart(Sandbox.builder().withoutHttpSql());
    assertThat(sql("select 1").get("code")).isEqualTo("401");
  }

  @Test
  void takesVeryLongHeaders() throws IOException {
    table("v INT");
    loaded(
        "1" + ",x".repeat(3000),
        "columns:id,"
            + IntStream.range(0, 3000)
                .mapToObj(i -> "a_rather_long_name_of_a_column_" + i)
                .collect(joining(",")));
    assertThat(rows()).containsExactly("1|NULL");
  }

  private LoadClient.Reply sql(String statement) throws IOException {
    return client.frontend("POST /api/query/internal/d", "{\"stmt\":\"" + statement + "\"}");
  }
}
