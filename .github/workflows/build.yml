name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# DataX is in no registry, so the tests that need it skip here.
jobs:
  verify:
    name: verify against ${{ matrix.doris }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # The sandbox, then releases of the apache/doris images.
        doris: [sandbox, 2.1.11, 3.1.4, 4.1.5]
    env:
      DORIS_VERSION: ${{ matrix.doris }}
    steps:
      - uses: actions/checkout@v7

      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          # The last is the default, and builds. Java 8 and 17 run the engines.
          java-version: |
            8
            17
            25
          cache: maven

      - name: Install Maven 3.10
        run: |
          curl -fsS https://repo.maven.apache.org/maven2/org/apache/maven/apache-maven/3.10.3/apache-maven-3.10.3-bin.tar.gz |
            tar -xz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/apache-maven-3.10.3/bin" >>"$GITHUB_PATH"

      - name: Install the source databases
        run: |
          # The runner's MySQL conflicts with MariaDB.
          sudo apt-get purge -y 'mysql-server*' 'mysql-client*'
          sudo rm -rf /var/lib/mysql
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends mariadb-server postgresql
          echo "JAVA8_HOME=$JAVA_HOME_8_X64" >>"$GITHUB_ENV"
          echo "JAVA17_HOME=$JAVA_HOME_17_X64" >>"$GITHUB_ENV"

      - name: Start Doris
        if: matrix.doris != 'sandbox'
        timeout-minutes: 20
        run: |
          # A backend refuses to start without these.
          sudo sysctl -w vm.max_map_count=2000000
          sudo swapoff -a
          docker compose -f .ci/doris.yml up --detach
          until mariadb -h172.20.80.2 -P9030 -uroot -e 'SHOW BACKENDS\G' | grep 'Alive: true'; do sleep 5; done
          # A live backend takes tables only once it has reported its disks.
          until mariadb -h172.20.80.2 -P9030 -uroot -e 'CREATE DATABASE IF NOT EXISTS ready;
            CREATE TABLE ready.t (id INT) DISTRIBUTED BY HASH(id) PROPERTIES ("replication_num" = "1")'
          do sleep 5; done
          {
            echo DORIS_HTTP=172.20.80.2:8030
            echo DORIS_JDBC=jdbc:mysql://172.20.80.2:9030
          } >>"$GITHUB_ENV"

      - run: mvn -B verify

      - run: .ci/demo
        if: matrix.doris == 'sandbox'

      - name: Collect Doris's logs
        if: failure() && matrix.doris != 'sandbox'
        run: |
          mkdir -p harness/target/logs
          docker compose -f .ci/doris.yml logs >harness/target/logs/doris.log

      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: logs-${{ matrix.doris }}
          path: |
            harness/target/logs
            */target/*-reports

      - uses: actions/upload-artifact@v7
        if: matrix.doris == 'sandbox'
        with:
          name: doris-writer
          path: package/target/doris-writer.tar.gz
